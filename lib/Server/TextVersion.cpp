//===- TextVersion.cpp - One version of a file, and places in it ----------===//

#include "TextVersion.h"
#include "attrlint/Core/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"

namespace attrlint {

TextVersion::TextVersion(std::string Bytes)
    : Content(std::move(Bytes)), Digest(digestOf(*Content)) {
  const char *Text = Content->c_str();
  for (size_t At = 0, Size = Content->size(); At < Size; ++At)
    if (Text[At] == '\n' || (Text[At] == '\r' && Text[At + 1] != '\n'))
      LineStarts.push_back(At + 1);
}

TextRef TextVersion::read(StringRef Path) {
  auto Buffer = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false,
                                            /*IsVolatile=*/true);
  if (!Buffer)
    return nullptr;
  auto Result = std::make_shared<TextVersion>((*Buffer)->getBuffer().str());
  if (Result->content().starts_with(ByteOrderMark))
    Result->LineStarts.front() = ByteOrderMark.size();
  return Result;
}

size_t TextVersion::lineOf(size_t Offset) const {
  return std::upper_bound(LineStarts.begin() + 1, LineStarts.end(), Offset) -
         LineStarts.begin() - 1;
}

StringRef TextVersion::line(size_t Index) const {
  size_t End =
      Index + 1 < LineStarts.size() ? LineStarts[Index + 1] : StringRef::npos;
  return content().slice(LineStarts[Index], End).rtrim("\r\n");
}

/// Removes the first character of Text, and returns its UTF-16 units.
static int takeCharacter(StringRef &Text) {
  unsigned Bytes =
      llvm::getUTF8SequenceSize(Text.bytes_begin(), Text.bytes_end());
  Text = Text.drop_front(std::max(Bytes, 1U));
  return Bytes == 4 ? 2 : 1;
}

lsp::Position TextVersion::positionOf(size_t Offset) const {
  lsp::Position Result(lineOf(Offset));
  StringRef Before = content().slice(LineStarts[Result.line], Offset);
  while (!Before.empty())
    Result.character += takeCharacter(Before);
  return Result;
}

size_t TextVersion::offsetOf(lsp::Position At) const {
  if (At.line < 0)
    return 0;
  if (size_t(At.line) >= LineStarts.size())
    return content().size();
  StringRef Rest = line(At.line);
  while (At.character > 0 && !Rest.empty())
    At.character -= takeCharacter(Rest);
  return Rest.data() - content().data();
}

lsp::Range TextVersion::wordAt(size_t Offset) const {
  StringRef Rest = content().substr(Offset);
  size_t Length =
      Rest.take_while([](char Byte) {
            return llvm::isAlnum(Byte) || Byte == '_' || !llvm::isASCII(Byte);
          })
          .size();
  if (Length == 0 && !Rest.empty() && !llvm::isSpace(Rest.front()))
    Length = 1;
  return {positionOf(Offset), positionOf(Offset + Length)};
}

std::optional<size_t> TextVersion::follow(size_t Offset,
                                          const TextVersion &Later) const {
  size_t Index = lineOf(Offset);
  size_t Start = 0, End = LineStarts.size(), LaterEnd = Later.LineStarts.size();
  auto Within = [&](size_t LaterIndex) {
    return Later.LineStarts[LaterIndex] + Offset - LineStarts[Index];
  };
  for (; Start < End && Start < LaterEnd && line(Start) == Later.line(Start);
       ++Start)
    if (Start == Index)
      return Within(Start);
  while (Start < End && Start < LaterEnd &&
         line(End - 1) == Later.line(LaterEnd - 1)) {
    --LaterEnd;
    if (--End == Index)
      return Within(LaterEnd);
  }

  // Between two edits, a line is known by its rank among its equals.
  auto Equals = [&](const TextVersion &Text, size_t Limit) {
    SmallVector<size_t> Found;
    for (size_t Each = Start; Each < Limit; ++Each)
      if (Text.line(Each) == line(Index))
        Found.push_back(Each);
    return Found;
  };
  SmallVector<size_t> Before = Equals(*this, End),
                      After = Equals(Later, LaterEnd);
  if (Before.size() != After.size())
    return std::nullopt;
  return Within(After[llvm::find(Before, Index) - Before.begin()]);
}

std::string applyChange(const TextVersion &Text,
                        const lsp::TextDocumentContentChangeEvent &Change) {
  if (!Change.range)
    return Change.text;
  size_t Start = Text.offsetOf(Change.range->start);
  size_t End = std::max(Start, Text.offsetOf(Change.range->end));
  return Text.content().str().replace(Start, End - Start, Change.text);
}

} // namespace attrlint
