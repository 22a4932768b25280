//===- Sarif.cpp - Findings as SARIF 2.1.0 --------------------------------===//
//
// Clang's SARIF writer needs a live SourceManager, and has no fixes.
//
//===----------------------------------------------------------------------===//

#include "attrlint/Core/Text.h"
#include "attrlint/Output/Fixes.h"
#include "attrlint/Output/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

namespace attrlint {

using llvm::json::Array;
using llvm::json::Object;

constexpr llvm::StringLiteral RootName = "SRCROOT";

static std::string encodeUri(StringRef Path) {
  std::string Uri;
  for (char C : Path)
    Uri += llvm::isAlnum(C) || StringRef("/-._~").contains(C)
               ? std::string(1, C)
               : "%" + llvm::toHex(StringRef(&C, 1));
  return Uri;
}

/// Braces would mark placeholders, and brackets links.
static Object message(StringRef Text) {
  std::string Escaped;
  for (auto [Index, C] : llvm::enumerate(Text)) {
    if (C == '{' || C == '}')
      Escaped += C;
    else if ((C == '[' || C == ']') && Text.contains("]("))
      Escaped += '\\';
    Escaped += C;
  }
  return Object{{"text", asUtf8(Escaped)}};
}

static int64_t countUtf16Units(StringRef Text) {
  SmallVector<llvm::UTF16> Units;
  llvm::convertUTF8ToUTF16String(asUtf8(Text), Units);
  return int64_t(Units.size());
}

namespace {

class SarifWriter {
public:
  SarifWriter(const SarifLog &Log, Sources &Files) : Log(Log), Files(Files) {}

  /// Results go out one by one, since a tree of them all takes gigabytes.
  void printRun(llvm::json::OStream &Json) {
    std::string Root = "file://" + encodeUri(Files.folder().rtrim('/')) + "/";
    Json.attribute("columnKind", "utf16CodeUnits");
    Json.attribute("invocations", Array{invocation()});
    Json.attribute("originalUriBaseIds",
                   Object{{RootName, Object{{"uri", Root}}}});
    Json.attributeArray("results", [&] {
      for (auto [Found, Print] :
           llvm::zip_equal(Log.Findings, Log.Fingerprints))
        Json.value(result(Found, Print));
    });
    Json.attribute("tool", Object{{"driver", driver()}});
  }

private:
  Object driver() const {
    Array Rules;
    for (const Rule &R : Log.Rules)
      Rules.push_back(
          Object{{"id", R.Name},
                 {"shortDescription", message(R.Headline)},
                 {"fullDescription", message(R.Headline)},
                 {"help", Object{{"text", R.Page}, {"markdown", R.Page}}}});
    return Object{{"name", "attrlint"},
                  {"version", Log.ToolVersion},
                  {"semanticVersion", Log.ToolVersion},
                  {"rules", std::move(Rules)}};
  }

  Object invocation() const {
    Array Notices;
    for (const std::string &Problem : Log.Problems)
      Notices.push_back(
          Object{{"level", "error"}, {"message", message(Problem)}});
    return Object{{"executionSuccessful", Log.Problems.empty()},
                  {"toolExecutionNotifications", std::move(Notices)}};
  }

  Object artifact(StringRef Path) const {
    StringRef Shown = Files.displayPath(Path);
    if (Shown.starts_with("/"))
      return Object{{"uri", "file://" + encodeUri(Shown)}};
    return Object{{"uri", encodeUri(Shown)}, {"uriBaseId", RootName}};
  }

  /// Start is the start of a line, which may be long and full of findings. So
  /// the count goes on from the nearest known column.
  int64_t columnAfter(StringRef Start) {
    std::map<size_t, int64_t> &Known = Columns[Start.data()];
    Known.emplace(0, 1);
    auto [Offset, Column] = *std::prev(Known.upper_bound(Start.size()));
    return Known[Start.size()] = Column + countUtf16Units(Start.substr(Offset));
  }

  /// Without Length, the region runs to the end of the line.
  Object region(const Location &At, std::optional<unsigned> Length = {}) {
    Object Region{{"startLine", At.Line}};
    std::optional<StringRef> Text =
        llvm::expectedToOptional(Files.contentOf(*At.File));
    if (!Text)
      return Region;
    int64_t Column =
        columnAfter(Text->substr(At.Offset - (At.Column - 1), At.Column - 1));
    Region["startColumn"] = Column;
    if (Length) {
      StringRef Part = Text->substr(At.Offset, *Length);
      size_t LastLine = startOfLine(Part, Part.size());
      Region["endLine"] = int64_t(At.Line + Part.count('\n') +
                                  Part.count('\r') - Part.count("\r\n"));
      Region["endColumn"] =
          (LastLine == 0 ? Column : 1) + countUtf16Units(Part.substr(LastLine));
    }
    return Region;
  }

  Object location(const Location &At) {
    return Object{{"physicalLocation",
                   Object{{"artifactLocation", artifact(At.File->Path)},
                          {"region", region(At)}}}};
  }

  Object replacement(const Edit &E) {
    Object Region = region(E.At, E.Length);
    if (llvm::json::isUTF8(E.Text) && Region.get("endColumn"))
      return Object{{"deletedRegion", std::move(Region)},
                    {"insertedContent", Object{{"text", E.Text}}}};
    return Object{
        {"deletedRegion",
         Object{{"byteOffset", E.At.Offset}, {"byteLength", E.Length}}},
        {"insertedContent", Object{{"binary", llvm::encodeBase64(E.Text)}}}};
  }

  Object fix(const Fix &Remedy) {
    std::map<StringRef, Array> ByFile;
    for (const Edit &E : Remedy.Edits)
      ByFile[E.At.File->Path].push_back(replacement(E));
    Array Changes, Requires;
    for (auto &[Path, Replacements] : ByFile)
      Changes.push_back(Object{{"artifactLocation", artifact(Path)},
                               {"replacements", std::move(Replacements)}});
    for (const Location &Required : Remedy.Requires)
      Requires.push_back(location(Required));
    return Object{{"description", message(describe(Remedy))},
                  {"artifactChanges", std::move(Changes)},
                  {"properties", Object{{"level", nameOf(Remedy.Level)},
                                        {"requires", std::move(Requires)}}}};
  }

  Object result(const Finding &Found, const Fingerprint &Print) {
    Array Related;
    for (const Note &N : Found.Notes) {
      Object Place = location(N.At);
      Place["id"] = int64_t(Related.size());
      Place["message"] = message(N.Message);
      Related.push_back(std::move(Place));
    }
    uint64_t Digest = Print.digest();
    const Rule *Known = llvm::find_if(
        Log.Rules, [&](const Rule &R) { return R.Name == Found.Check; });
    Object Result{
        {"ruleId", Found.Check},
        {"ruleIndex", Known - Log.Rules.begin()},
        {"level", Found.Kind == Severity::Defect ? "warning" : "note"},
        {"message", message(Found.Message)},
        {"locations", Array{location(Found.At)}},
        {"relatedLocations", std::move(Related)},
        {"partialFingerprints",
         Object{{"attrlint/v1",
                 format("{0:x-16}:{1}", Digest, ++Repeats[Digest])}}}};
    if (Found.Remedy)
      Result["fixes"] = Array{fix(*Found.Remedy)};
    return Result;
  }

  const SarifLog &Log;
  Sources &Files;
  std::map<uint64_t, unsigned> Repeats;
  /// By the start of a line, and the offset from there.
  std::map<const char *, std::map<size_t, int64_t>> Columns;
};

} // namespace

void printSarif(const SarifLog &Log, Sources &Files, llvm::raw_ostream &OS) {
  llvm::json::OStream Json(OS, /*IndentSize=*/2);
  Json.object([&] {
    Json.attribute("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                              "errata01/os/schemas/sarif-schema-2.1.0.json");
    Json.attributeArray("runs", [&] {
      Json.object([&] { SarifWriter(Log, Files).printRun(Json); });
    });
    Json.attribute("version", "2.1.0");
  });
  OS << '\n';
}

} // namespace attrlint
