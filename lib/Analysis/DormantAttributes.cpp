//===- DormantAttributes.cpp - Attributes that another build has ----------===//

#include "DormantAttributes.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/FormatFunctions.h"
#include "attrlint/Analysis/Words.h"

using namespace clang;

namespace attrlint {

/// Whether Word, which Rest follows, starts Attribute.
static bool startsAttribute(StringRef Word, StringRef Rest,
                            StringRef Attribute) {
  if (Attribute == "noreturn")
    return withoutUnderscores(Word) == Attribute || Word == "_Noreturn";
  // Parameters are called `format` too.
  return withoutUnderscores(Word) == Attribute &&
         Rest.ltrim().starts_with("(") &&
         (Word != Attribute || parseArchetype(takeWord(Rest)) ||
          Rest.starts_with(","));
}

/// Text up to the first line end that no backslash escapes.
static StringRef logicalLine(StringRef Text) {
  size_t End = Text.find('\n');
  while (End != StringRef::npos &&
         Text.take_front(End).rtrim('\r').ends_with("\\"))
    End = Text.find('\n', End + 1);
  return Text.take_front(End);
}

void DormantAttributes::findSkippedDefinitions() {
  SkippedDefinitions.emplace();
  for (SourceRange Branch : U.directives().skipped()) {
    if (!U.isUserCode(Branch.getBegin()))
      continue;
    for (StringRef Rest = U.directives().textOf(Branch); !Rest.empty();) {
      Rest = Rest.split('#').second.ltrim();
      if (!Rest.consume_front("define"))
        continue;
      StringRef Line = logicalLine(Rest);
      StringRef Name = takeWord(Line);
      (*SkippedDefinitions)[Name].push_back(Line);
    }
  }
}

SmallVector<StringRef, 2> DormantAttributes::definitionsOf(StringRef Name) {
  const IdentifierTable &Words = U.preprocessor().getIdentifierTable();
  auto Found = Words.find(Name);
  // A word that is no macro here is a type, a keyword or a name in every build.
  if (Found == Words.end() || !Found->second->hadMacroDefinition())
    return {};
  if (!SkippedDefinitions)
    findSkippedDefinitions();
  SmallVector<StringRef, 2> Result(SkippedDefinitions->lookup(Name));
  if (const MacroInfo *Info = U.preprocessor().getMacroInfo(Found->second);
      Info && !Info->tokens_empty())
    Result.push_back(textOf(U, {Info->tokens().front().getLocation(),
                                Info->getDefinitionEndLoc()}));
  return Result;
}

bool DormantAttributes::isIn(StringRef Attribute, StringRef Text) {
  llvm::SmallDenseSet<StringRef, 16> Seen;
  for (SmallVector<StringRef> Pending{Text}; !Pending.empty();) {
    StringRef Rest = Pending.pop_back_val();
    for (StringRef Word; !(Word = takeWord(Rest)).empty();) {
      if (startsAttribute(Word, Rest, Attribute))
        return true;
      if (Seen.insert(Word).second)
        Pending.append(definitionsOf(Word));
    }
  }
  return false;
}

} // namespace attrlint
