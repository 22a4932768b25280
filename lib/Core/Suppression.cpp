//===- Suppression.cpp - The comments that silence findings ---------------===//

#include "attrlint/Core/Suppression.h"
#include "attrlint/Core/Text.h"
#include "llvm/ADT/StringExtras.h"

namespace attrlint {

constexpr llvm::StringLiteral Keyword = "NOLINT";
constexpr llvm::StringLiteral Suffixes[] = {"", "NEXTLINE", "BEGIN", "END"};

bool matchesCheck(StringRef Glob, StringRef Check) {
  SmallVector<StringRef> Parts;
  Glob.split(Parts, '*');
  if (Parts.size() == 1)
    return Glob == Check;
  if (!Check.consume_front(Parts.front()) || !Check.consume_back(Parts.back()))
    return false;
  for (StringRef Part : ArrayRef(Parts).drop_front().drop_back()) {
    size_t At = Check.find(Part);
    if (At == StringRef::npos)
      return false;
    Check = Check.substr(At + Part.size());
  }
  return true;
}

SmallVector<StringRef> Suppression::globs() const {
  return llvm::map_to_vector(llvm::split(List.value_or("*"), ','),
                             [](StringRef Glob) { return Glob.trim(); });
}

std::string Suppression::describeUnpaired() const {
  return attrlint::format(
      "this {0}{1} suppresses nothing, since no {0}{2} with the same "
      "list pairs with it",
      Keyword, Suffixes[Kind], Suffixes[Kind == Begin ? End : Begin]);
}

SuppressionIndex::SuppressionIndex(ArrayRef<Suppression> Comments,
                                   StringRef Check) {
  for (const Suppression &Comment : Comments) {
    if (llvm::none_of(Comment.globs(), [&](StringRef Glob) {
          return matchesCheck(Glob, Check);
        }))
      continue;
    if (Comment.IsUnpaired)
      Unpaired.push_back(Comment);
    else
      Reaches.emplace_back(Comment.From, Comment.To);
  }
  llvm::sort(Reaches);
  size_t Furthest = 0;
  for (size_t &End : llvm::make_second_range(Reaches))
    End = Furthest = std::max(Furthest, End);
}

bool SuppressionIndex::covers(size_t Offset) const {
  auto Later = llvm::partition_point(
      Reaches, [&](auto Reach) { return Reach.first <= Offset; });
  return Later != Reaches.begin() && Offset < std::prev(Later)->second;
}

ArrayRef<Suppression> SuppressionIndex::unpairedAround(size_t Offset) const {
  size_t Before = llvm::partition_point(Unpaired,
                                        [&](const Suppression &Half) {
                                          return Half.At.Offset < Offset;
                                        }) -
                  Unpaired.begin();
  return ArrayRef(Unpaired)
      .take_front(Before + 1)
      .drop_front(Before == 0 ? 0 : Before - 1);
}

static size_t startOfNextLine(StringRef Text, size_t Offset) {
  size_t End = std::min(Text.find_first_of("\r\n", Offset), Text.size());
  return End + (Text.substr(End).starts_with("\r\n") ? 2 : 1);
}

/// Rest follows the keyword, and loses what belongs to the comment.
static std::optional<Suppression> parseComment(StringRef &Rest) {
  StringRef Suffix = Rest.take_while(llvm::isAlpha);
  Rest = Rest.drop_front(Suffix.size());
  const auto *Known = llvm::find(Suffixes, Suffix);
  if (Known == std::end(Suffixes))
    return std::nullopt;
  Suppression Result{.Kind = Suppression::Form(Known - Suffixes)};
  if (!Rest.starts_with("("))
    return Result;
  if (size_t Close = Rest.find_first_of("\r\n)");
      Close != StringRef::npos && Rest[Close] == ')') {
    Result.List = Rest.slice(1, Close);
    Rest = Rest.substr(Close);
  }
  return Result;
}

/// Blocks nest, and both ends must have the same list.
static void addEnd(Suppression End, std::vector<Suppression> &All,
                   SmallVectorImpl<size_t> &Open) {
  Suppression *Begin = Open.empty() ? nullptr : &All[Open.back()];
  if (!Begin || Begin->List.has_value() != End.List.has_value() ||
      Begin->globs() != End.globs())
    return All.push_back(std::move(End));
  Begin->From = Begin->At.Offset;
  Begin->To = End.At.Offset;
  Begin->IsUnpaired = false;
  Open.pop_back();
}

std::vector<Suppression> findSuppressions(const FileRef &File, StringRef Text) {
  std::vector<Suppression> All;
  SmallVector<size_t> Open;
  unsigned Line = 1;
  size_t LineStart = Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0;
  size_t Next = startOfNextLine(Text, LineStart);
  for (size_t At = Text.find(Keyword); At != StringRef::npos;) {
    for (; Next <= At; ++Line)
      Next = startOfNextLine(Text, LineStart = Next);

    StringRef Rest = Text.substr(At + Keyword.size());
    std::optional<Suppression> New = parseComment(Rest);
    size_t Start =
        std::exchange(At, Text.find(Keyword, Text.size() - Rest.size()));
    if (!New)
      continue;
    New->At = {File, unsigned(Start), Line, unsigned(Start - LineStart + 1)};
    New->IsUnpaired = New->Kind >= Suppression::Begin;
    switch (New->Kind) {
    case Suppression::Line:
      std::tie(New->From, New->To) = std::pair(LineStart, Next);
      break;
    case Suppression::NextLine:
      std::tie(New->From, New->To) =
          std::pair(Next, startOfNextLine(Text, Next));
      break;
    case Suppression::Begin:
      Open.push_back(All.size());
      break;
    case Suppression::End:
      addEnd(std::move(*New), All, Open);
      continue;
    }
    All.push_back(std::move(*New));
  }
  return All;
}

} // namespace attrlint
