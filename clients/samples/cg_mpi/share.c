#include "share.h"

#include <stdlib.h>

#include "../cg/device.h"
#include "../cg/fail.h"

static int count_ranks(void) {
    int ranks = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    return ranks;
}

static int32_t first_row_of(int rank, int32_t rows) {
    return (int32_t)((int64_t)rows * rank / count_ranks());
}

/* The ranks whose size is not zero. `starts` gets those of all. */
static neighbours neighbours_with(const int* sizes, int* starts) {
    const int ranks = count_ranks();
    neighbours n = {.ranks = allocate(ranks, sizeof(int)),
                    .sizes = allocate(ranks, sizeof(int)),
                    .starts = allocate(ranks, sizeof(int))};
    for (int rank = 0; rank < ranks; n.entries += sizes[rank++]) {
        starts[rank] = n.entries;
        if (sizes[rank] == 0) continue;
        n.ranks[n.count] = rank;
        n.sizes[n.count] = sizes[rank];
        n.starts[n.count++] = n.entries;
    }
    n.buffer = allocate(n.entries, sizeof(double));
    return n;
}

static void free_neighbours(const neighbours* n) {
    free(n->ranks);
    free(n->sizes);
    free(n->starts);
    free(n->buffer);
}

/* Tells each rank which of its entries are wanted. `ghosts` holds their places in their owners'
 * vectors, with `wanted[rank]` for each owner in turn. */
static void connect_ranks(share* s, const int32_t* ghosts, const int* wanted) {
    const int ranks = count_ranks();
    int* const offered = allocate(ranks, 3 * sizeof(int));
    int* const offered_starts = offered + ranks;
    int* const wanted_starts = offered_starts + ranks;
    MPI_Alltoall(wanted, 1, MPI_INT, offered, 1, MPI_INT, MPI_COMM_WORLD);
    s->sources = neighbours_with(wanted, wanted_starts);
    s->destinations = neighbours_with(offered, offered_starts);

    const int entries = s->destinations.entries;
    int32_t* const places = allocate(entries, sizeof *places);
    MPI_Alltoallv(ghosts, wanted, wanted_starts, MPI_INT32_T, places, offered, offered_starts,
                  MPI_INT32_T, MPI_COMM_WORLD);
    s->boundary = waveblas_indexed_vector(
        WAVEBLAS_F64, s->a.rows, entries, device_array(places, entries, sizeof *places),
        device_array(NULL, entries, sizeof(double)), waveblas_indexing32(0));
    MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, s->sources.count, s->sources.ranks,
                                   s->sources.sizes, s->destinations.count, s->destinations.ranks,
                                   s->destinations.sizes, MPI_INFO_NULL, 0, &s->graph);
    free(places);
    free(offered);
}

/* The rows from `first` on, with column `j` renamed to `numbers[j]`. */
static waveblas_sparse_matrix upload_rows(waveblas_handle h, const real_csr* whole, int32_t first,
                                          int32_t rows, const int32_t* numbers, int32_t cols) {
    const int32_t skipped = whole->offsets[first];
    const int32_t entries = whole->offsets[first + rows] - skipped;
    int32_t* const offsets = allocate(rows + 1, sizeof *offsets);
    int32_t* const columns = allocate(entries, sizeof *columns);
    for (int32_t i = 0; i <= rows; ++i) offsets[i] = whole->offsets[first + i] - skipped;
    for (int32_t e = 0; e < entries; ++e) columns[e] = numbers[whole->columns[skipped + e]];
    const waveblas_sparse_matrix a = waveblas_csr(
        WAVEBLAS_F64, rows, cols, entries, device_array(offsets, rows + 1, sizeof *offsets),
        device_array(columns, entries, sizeof *columns),
        device_array(whole->values + skipped, entries, sizeof(double)), waveblas_indexing32(0));
    free(offsets);
    free(columns);
    waveblas_plan plan = NULL;
    check(h, waveblas_create_spmv_plan(h, a, &plan));
    return waveblas_sparse_planned(a, plan);
}

share create_share(waveblas_handle h, const real_csr* whole) {
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    const int32_t n = whole->rows;
    const int32_t first = first_row_of(rank, n);
    const int32_t rows = first_row_of(rank + 1, n) - first;

    /* It first marks the columns in use, and then holds their new numbers. */
    int32_t* const numbers = allocate(n, sizeof *numbers);
    for (int32_t e = whole->offsets[first]; e < whole->offsets[first + rows]; ++e)
        numbers[whole->columns[e]] = 1;
    int32_t* const ghosts = allocate(n - rows, sizeof *ghosts);
    int* const wanted = allocate(count_ranks(), sizeof *wanted);
    int32_t cols = rows;
    for (int owner = 0; owner < count_ranks(); ++owner) {
        const int32_t start = first_row_of(owner, n);
        const int32_t end = first_row_of(owner + 1, n);
        for (int32_t col = start; col < end; ++col) {
            if (owner == rank) {
                numbers[col] = col - start;
            } else if (numbers[col] != 0) {
                ghosts[cols - rows] = col - start;
                numbers[col] = cols++;
                ++wanted[owner];
            }
        }
    }

    share s = {.first_row = first, .a = upload_rows(h, whole, first, rows, numbers, cols)};
    connect_ranks(&s, ghosts, wanted);
    free(numbers);
    free(ghosts);
    free(wanted);
    return s;
}

void destroy_share(share* s) {
    check(NULL, waveblas_destroy_plan(s->a.plan));
    const void* arrays[] = {s->a.offsets, s->a.col_indices, s->a.values, s->boundary.indices,
                            s->boundary.values};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; ++i)
        check_hip(hipFree((void*)arrays[i]));
    free_neighbours(&s->sources);
    free_neighbours(&s->destinations);
    MPI_Comm_free(&s->graph);
}

/* The entries pass through the host, since not every MPI can read a GPU's memory. */
void multiply(waveblas_handle h, const share* s, waveblas_vector x, waveblas_vector y) {
    const neighbours *from = &s->sources, *to = &s->destinations;
    check(h, waveblas_gather(h, waveblas_vector_slice(x, 0, s->a.rows), s->boundary));
    check_hip(hipMemcpy(to->buffer, s->boundary.values, to->entries * sizeof(double),
                        hipMemcpyDeviceToHost));
    MPI_Neighbor_alltoallv(to->buffer, to->sizes, to->starts, MPI_DOUBLE, from->buffer, from->sizes,
                           from->starts, MPI_DOUBLE, s->graph);
    check_hip(hipMemcpy((double*)x.data + s->a.rows, from->buffer, from->entries * sizeof(double),
                        hipMemcpyHostToDevice));
    check(h, waveblas_spmv(h, waveblas_real(1), s->a, x, waveblas_real(0), y));
}
