//===- Declarations.cpp - The text of a struct's fields -------------------===//

#include "SourceText.h"
#include "Structs.h"
#include "attrlint/Analysis/Edits.h"
#include "attrlint/Analysis/Syntax.h"
#include "attrlint/Core/Text.h"

using namespace clang;

namespace attrlint {

namespace {

class DeclarationReader {
public:
  DeclarationReader(const RecordDecl &Record, Unit &U)
      : Record(Record), U(U), Text(U, Record.getBraceRange().getBegin(),
                                   Record.getBraceRange().getEnd()),
        Tokens(Text.tokens()) {}

  /// False if Culprit and Obstacle say why the fields cannot be moved.
  bool read(Sequence &Result) {
    if (Text.hasDirective())
      return refuse(Record.getLocation(),
                    "there are directives among the fields");
    auto Fields = llvm::to_vector_of<const FieldDecl *>(Record.fields());
    for (ArrayRef<const FieldDecl *> Rest = Fields; !Rest.empty();) {
      auto Group = Rest.take_while([&](const FieldDecl *Field) {
        return Field->getBeginLoc() == Rest.front()->getBeginLoc();
      });
      Rest = Rest.drop_front(Group.size());
      if (!readGroup(Group, Result))
        return false;
    }
    Result.NewLine = newLineAt(U, Fields.front()->getBeginLoc());
    return checkOtherMembers();
  }

  SourceLocation Culprit;
  StringRef Obstacle;

private:
  bool refuse(SourceLocation Loc, StringRef Why) {
    Culprit = Loc;
    Obstacle = Why;
    return false;
  }

  size_t indexOf(SourceLocation Loc) const {
    return Text.indexOf(U.sources().getExpansionLoc(Loc));
  }

  /// The next Kind outside brackets, or past the end.
  size_t find(tok::TokenKind Kind, size_t From) const {
    for (int Depth = 0; From < Tokens.size(); ++From) {
      if (Depth <= 0 && Tokens[From].is(Kind))
        break;
      Depth +=
          int(Tokens[From].isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) -
          int(Tokens[From].isOneOf(tok::r_paren, tok::r_square, tok::r_brace));
    }
    return From;
  }

  /// Attributes and empty macros may come before what the AST calls the start.
  size_t firstTokenOf(const FieldDecl &Field) const {
    size_t First = indexOf(Field.getBeginLoc());
    for (size_t Index = First; !Tokens[Index - 1].isOneOf(
             tok::semi, tok::l_brace, tok::r_brace, tok::colon);)
      if (Tokens[--Index].isNot(tok::comment))
        First = Index;
    return First;
  }

  /// Where `*const p` starts in `char *const p, q;`.
  size_t firstDeclaratorToken(const FieldDecl &Field) const {
    size_t Start = indexOf(Field.getLocation());
    for (size_t Index = Start - 1;; --Index) {
      if (Tokens[Index].isOneOf(tok::star, tok::amp, tok::ampamp, tok::l_paren))
        Start = Index;
      else if (StringRef Word = Text.textOf(Index, Index);
               Word != "const" && Word != "volatile" &&
               !Word.contains("restrict"))
        return Start;
    }
  }

  bool splitDeclarators(ArrayRef<const FieldDecl *> Group, size_t First,
                        size_t Last, Item &Result) {
    size_t Start = firstDeclaratorToken(*Group.front());
    StringRef Specifiers =
        Text.textOf(First, Start).drop_back(Tokens[Start].getLength());
    if (Specifiers.contains('{') || Specifiers.ends_with("::"))
      return refuse(Group.front()->getLocation(),
                    "this declaration cannot be split");
    Result.Specifiers =
        Result.Value.Text.substr(0, Result.CommentLength) + Specifiers.str();
    for (const FieldDecl *Field : Group) {
      size_t End = Field == Group.back()
                       ? Last
                       : find(tok::comma, indexOf(Field->getEndLoc()));
      if (End > Last || Text.textOf(Start, End).contains("//"))
        return refuse(Field->getLocation(), "this declaration cannot be split");
      Result.Declarators.push_back(Text.textOf(Start, End - 1).str());
      Start = End + 1;
    }
    return true;
  }

  bool readGroup(ArrayRef<const FieldDecl *> Group, Sequence &Result) {
    const FieldDecl &Field = *Group.front();
    if (llvm::any_of(
            Group, [](auto *Each) { return Each->getLocation().isMacroID(); }))
      return refuse(Field.getLocation(), "this field is made by a macro");
    size_t First = firstTokenOf(Field), Last = find(tok::semi, First);
    if (Last >= indexOf(Record.getBraceRange().getEnd()) ||
        (!Extents.empty() && First <= Extents.back().second))
      return refuse(Field.getLocation(), "a macro hides where this field ends");
    Extents.emplace_back(First, Last);
    Item &Added = Result.Items.emplace_back(Text.itemOf(First, Last));
    Added.Field = Field.getFieldIndex();
    Added.Access = Field.getAccess() == AS_none ? AS_public : Field.getAccess();
    return Group.size() == 1 || splitDeclarators(Group, First, Last, Added);
  }

  /// The declaration of fields that holds the token, or null.
  const std::pair<size_t, size_t> *extentAt(size_t Index) const {
    const auto *Next = llvm::partition_point(
        Extents, [&](auto E) { return E.second < Index; });
    return Next != Extents.end() && Next->first <= Index ? Next : nullptr;
  }

  /// Notes the names that Member declares, nested enumerators too.
  void declare(const Decl &Member, size_t Index) {
    if (const auto *Named = dyn_cast<NamedDecl>(&Member);
        Named && Named->getIdentifier())
      Declared[Named->getName()] = {Index, isa<FieldDecl>(Named)};
    if (isa<TagDecl>(Member) &&
        (isa<EnumDecl>(Member) || !U.context().getLangOpts().CPlusPlus))
      for (const Decl *Inner : cast<TagDecl>(Member).decls())
        if (isa<EnumConstantDecl, TagDecl>(Inner))
          declare(*Inner, Index);
  }

  bool checkOtherMembers() {
    llvm::BitVector IsInMember(Tokens.size());
    for (const Decl *Member : Record.decls()) {
      const auto *Tag = dyn_cast<TagDecl>(Member);
      if (Member->isImplicit() ||
          (Tag && !Tag->isCompleteDefinition() && !Tag->isFreeStanding()))
        continue;
      size_t First = indexOf(Member->getBeginLoc());
      if (!isa<FieldDecl, TagDecl>(Member) && extentAt(First))
        return refuse(Member->getLocation(),
                      "a macro hides where this member ends");
      // A method's body sees the whole class, whatever the order.
      const FunctionDecl *Method = Member->getAsFunction();
      size_t Last =
          indexOf(U.sources().getExpansionRange(Member->getEndLoc()).getEnd());
      IsInMember.set(First, std::min(Last + 1, Tokens.size()));
      if (Method && Method->doesThisDeclarationHaveABody() && Method->getBody())
        Bodies.emplace_back(indexOf(Method->getBody()->getBeginLoc()), Last);
      if (!Method && First >= Extents.front().first)
        declare(*Member, First);
    }
    for (size_t Index = Extents.front().first; Index <= Extents.back().second;
         ++Index)
      if (!checkWord(Index, IsInMember[Index]))
        return false;
    return true;
  }

  bool checkWord(size_t Index, bool IsInMember) {
    const Token &Word = Tokens[Index];
    if (Word.isNot(tok::raw_identifier))
      return true;
    const auto *Own = extentAt(Index);
    if (!Own && !IsInMember &&
        Tokens[Index - 1].isOneOf(tok::semi, tok::comment) &&
        Tokens[Index + 1].isOneOf(tok::semi, tok::l_paren))
      return refuse(Word.getLocation(),
                    "this macro may make a field in another build");
    auto Found = Declared.find(Word.getRawIdentifier());
    if (Found == Declared.end())
      return true;
    auto [Where, IsField] = Found->second;
    const auto *Theirs = extentAt(Where);
    // Outside initialisers and bodies, only these operators can name a field.
    size_t Operator = Index - (Tokens[Index - 1].is(tok::l_paren) ? 2 : 1);
    bool IsOperand =
        isOneOf(withoutUnderscores(Text.textOf(Operator, Operator)),
                {"sizeof", "decltype", "typeof", "alignof"});
    if (Own == Theirs || (IsField && !IsOperand) ||
        llvm::any_of(Bodies, [&](auto Body) {
          return Body.first <= Index && Index <= Body.second;
        }))
      return true;
    return refuse(Word.getLocation(),
                  "this uses an earlier declaration in the struct");
  }

  const RecordDecl &Record;
  Unit &U;
  SourceText Text;
  ArrayRef<Token> Tokens;
  /// The first and last token of each declaration of fields, and of each body.
  SmallVector<std::pair<size_t, size_t>> Extents, Bodies;
  /// By name: the token that starts its declaration, and whether it is a field.
  llvm::StringMap<std::pair<size_t, bool>> Declared;
};

} // namespace

void recordDeclarations(const RecordDecl &Record, Unit &U) {
  auto &All = U.get<Structs>();
  const RecordDecl &Written = writtenRecord(Record);
  SourceRange Braces = Written.getBraceRange();
  if (Braces.getBegin().isMacroID() || Braces.getEnd().isMacroID() ||
      !U.sources().isWrittenInSameFile(Braces.getBegin(), Braces.getEnd()))
    return All.add(&Record, Hazard::Blocks, Written.getLocation(),
                   "this struct is made by a macro");
  Sequence Result{All.idOf(Record), Sequence::Declarations,
                  U.locate(Braces.getBegin())};
  if (DeclarationReader Reader(Written, U); Reader.read(Result))
    U.record(std::move(Result));
  else
    All.add(&Record, Hazard::Blocks, Reader.Culprit, Reader.Obstacle);
}

} // namespace attrlint
