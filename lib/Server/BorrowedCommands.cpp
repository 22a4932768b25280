//===- BorrowedCommands.cpp - How to compile any open file ----------------===//
//
// A header often needs what its includer has declared, defined or packed before
// it. So it is best read through a file that includes it, as the command line
// reads it.
//
//===----------------------------------------------------------------------===//

#include "BorrowedCommands.h"
#include "attrlint/Core/Text.h"
#include "clang/Driver/Types.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace attrlint {

namespace path = llvm::sys::path;
namespace types = clang::driver::types;

static types::ID typeOf(StringRef File) {
  return types::lookupTypeForExtension(path::extension(File).substr(1));
}

static bool isSource(StringRef File) {
  return llvm::is_contained({types::TY_C, types::TY_CXX, types::TY_CXXModule},
                            typeOf(File));
}

static bool compilesCxx(const Command &Entry) {
  return types::isCXX(typeOf(Entry.File)) ||
         path::filename(Entry.Arguments.front()).contains("++");
}

/// Those of the right language come first, then those of the same name, and
/// then the nearest.
static std::vector<const Command *> rankByFit(ArrayRef<Command> Commands,
                                              StringRef File) {
  bool NamesLanguage = isSource(File) || types::isCXX(typeOf(File));
  std::vector<std::tuple<bool, bool, ptrdiff_t, const Command *>> Ranked;
  for (const Command &Entry : Commands)
    Ranked.emplace_back(
        NamesLanguage && compilesCxx(Entry) != types::isCXX(typeOf(File)),
        path::stem(Entry.File) != path::stem(File),
        File.end() - llvm::mismatch(File, Entry.File).first, &Entry);
  llvm::sort(Ranked);
  std::vector<const Command *> Result;
  Result.reserve(Ranked.size());
  for (const auto &Each : Ranked)
    Result.push_back(std::get<const Command *>(Each));
  return Result;
}

static bool mayInclude(const Command &Entry, StringRef Header) {
  auto Buffer = llvm::MemoryBuffer::getFile(Entry.File);
  if (!Buffer)
    return false;
  StringRef Text = (*Buffer)->getBuffer(), Name = path::filename(Header);
  for (size_t At = 0; (At = Text.find(Name, At + 1)) != StringRef::npos;)
    if (StringRef("\"</").contains(Text[At - 1]) &&
        Text.slice(startOfLine(Text, At), At).contains("include"))
      return true;
  return false;
}

/// Lender's flags, for Doc alone.
static Command transfer(Command Lender, const Document &Doc, bool IsCxx) {
  std::vector<std::string> &Words = Lender.Arguments;
  Words.erase(llvm::find(Words, "--"), Words.end());
  llvm::erase_if(Words, [&](StringRef Word) {
    return Word == Lender.FileAsGiven || Word == Lender.File;
  });
  Lender.File = Lender.FileAsGiven = Doc.Path;
  if (isSource(Doc.Path)) {
    if (types::isCXX(typeOf(Doc.Path)) != IsCxx)
      Words.emplace_back(IsCxx ? "-xc" : "-xc++");
    return Lender;
  }
  // As a main file, it would pass for code that no other file can see.
  IsCxx |= types::isCXX(typeOf(Doc.Path));
  llvm::append_values(Words, IsCxx ? "-xc++" : "-xc", "-include", Doc.Path);
  Lender.File = Lender.FileAsGiven = EmptyMainFile;
  return Lender;
}

std::vector<Command> commandsFor(const Document &Doc, const Documents &Open,
                                 ArrayRef<std::string> Flags) {
  ArrayRef<Command> Listed = Doc.Owner->Project.Commands;
  for (const Command &Entry : Listed)
    if (Entry.File == Doc.Path)
      return {Entry};

  std::vector<Command> Result;
  for (const Document &Other : llvm::make_second_range(Open))
    if (Other.Owner == Doc.Owner && Other.Unit &&
        Other.Unit->File == Other.Path && Other.FilesRead.contains(Doc.Path) &&
        Result.empty())
      Result.push_back(*Other.Unit);
  if (Listed.empty()) {
    Command Plain{resolvePath("."), "", "", {"clang"}};
    llvm::append_range(Plain.Arguments, Flags);
    Result.push_back(transfer(std::move(Plain), Doc,
                              !isSource(Doc.Path) && Doc.Language == "cpp"));
    return Result;
  }

  constexpr size_t MostSearched = 2000, MostTried = 3;
  std::vector<const Command *> Ranked = rankByFit(Listed, Doc.Path);
  for (const Command *Entry : ArrayRef(Ranked).take_front(MostSearched))
    if (Result.size() < MostTried && mayInclude(*Entry, Doc.Path))
      Result.push_back(*Entry);
  Result.push_back(
      transfer(*Ranked.front(), Doc, compilesCxx(*Ranked.front())));
  return Result;
}

} // namespace attrlint
