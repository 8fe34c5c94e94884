#include "bench/yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <cerrno>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string_view>
#include <system_error>

namespace waveblas::clients {
namespace {

/// Drops the byte-order mark that an editor may have added.
std::string read_text_file(const std::filesystem::path& path) {
    std::ifstream file(path);
    file.peek();  // A folder opens, and fails only when it is read.
    if (file.fail()) throw std::system_error(errno, std::generic_category(), path.string());
    std::ostringstream contents;
    contents << file.rdbuf();

    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    const std::string text = contents.str();
    return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

void expect(bool holds, const YAML::Node& node, const std::string& what) {
    if (!holds) throw YAML::ParserException(node.Mark(), "expected " + what);
}

/// At a stray comma, yaml-cpp finds one empty document after another until memory runs out.
class StallDetector : public YAML::EventHandler {
    using Mark = const YAML::Mark&;
    using Text = const std::string&;
    using Anchor = YAML::anchor_t;
    using Style = YAML::EmitterStyle::value;

    void OnDocumentStart(Mark mark) override {
        if (mark.pos == position_) throw YAML::ParserException(mark, "stray punctuation");
        position_ = mark.pos;
    }
    void OnDocumentEnd() override {}
    void OnNull(Mark, Anchor) override {}
    void OnAlias(Mark, Anchor) override {}
    void OnScalar(Mark, Text, Anchor, Text) override {}
    void OnSequenceStart(Mark, Text, Anchor, Style) override {}
    void OnSequenceEnd() override {}
    void OnMapStart(Mark, Text, Anchor, Style) override {}
    void OnMapEnd() override {}

    int position_ = -1;
};

std::vector<YAML::Node> documents_of(const std::string& text) {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    StallDetector detector;
    while (parser.HandleNextDocument(detector)) {
    }
    return YAML::LoadAll(text);
}

YamlRecord record_of(const YAML::Node& map) {
    expect(map.IsMap(), map, "a call, such as { function: scal, N: 100 }");
    YamlRecord record{.line = map.Mark().line + 1};
    for (const auto& field : map) {
        expect(field.first.IsScalar() && field.second.IsScalar(), field.first,
               "one value after each key");
        record.fields.emplace_back(field.first.Scalar(), field.second.Scalar());
    }
    return record;
}

}  // namespace

std::vector<YamlRecord> read_yaml_records(const std::filesystem::path& path) {
    try {
        std::vector<YamlRecord> records;
        for (const YAML::Node& list : documents_of(read_text_file(path))) {
            expect(list.IsSequence() || list.IsNull(), list, "a list of calls, each after a dash");
            for (const auto& item : list) records.push_back(record_of(item));
        }
        return records;
    } catch (const YAML::Exception& error) {
        throw std::runtime_error(
            fmt::format("{}:{}: {}", path.string(), error.mark.line + 1, error.msg));
    }
}

}  // namespace waveblas::clients
