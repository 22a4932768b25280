//===- Rewrite.cpp - Moving text into a new order -------------------------===//
//
// The places of the items stay, with all that lies between them, and the items
// change places. So indentation, punctuation and other members are untouched.
//
//===----------------------------------------------------------------------===//

#include "Facts.h"
#include "llvm/ADT/StringExtras.h"

namespace attrlint {

namespace {

/// What goes into one item's place.
struct Content {
  std::string Value, Remark;
  unsigned FirstField = 0;
};

class Rewriter {
public:
  explicit Rewriter(ArrayRef<unsigned> Order)
      : Order(Order), Rank(Order.size()) {
    for (auto [Position, Field] : llvm::enumerate(Order))
      Rank[Field] = Position;
  }

  /// Returns what keeps Text from being rewritten, if anything does.
  std::optional<Note> add(const Sequence &Text) {
    if (llvm::any_of(Text.Items, [&](const Item &Each) {
          return Each.Field + std::max<size_t>(Each.Declarators.size(), 1) >
                 Order.size();
        }))
      return Note{Text.At, "this has other fields in another build"};
    if (Text.Kind == Sequence::Declarations)
      return addDeclarations(Text);
    if (Text.Kind != Sequence::Designators)
      return addList(Text);
    for (const Item &Each : Text.Items)
      Edits.insert({.At = Each.Value.At, .Text = Each.Value.Text});
    return std::nullopt;
  }

  std::vector<Edit> takeEdits() { return {Edits.begin(), Edits.end()}; }

private:
  /// The text of Part, with the edits of the lists nested in it, which it takes
  /// along.
  std::string lift(const Piece &Part) {
    auto First = Edits.lower_bound({.At = Part.At, .Order = Edit::First}),
         Last = First;
    while (Last != Edits.end() && Last->At.File == Part.At.File &&
           Last->At.Offset < Part.At.Offset + Part.Text.size())
      ++Last;
    std::string Text =
        applyEdits(Part.Text, std::vector(First, Last), Part.At.Offset);
    Edits.erase(First, Last);
    return Text;
  }

  void put(const Piece &Place, std::string Text) {
    if (Text != Place.Text)
      Edits.insert({.At = Place.At,
                    .Length = unsigned(Place.Text.size()),
                    .Text = std::move(Text)});
  }

  void put(const Item &Place, Content New, StringRef NewLine) {
    put(Place.Value, std::move(New.Value));
    if (!Place.EndsLine && !New.Remark.empty())
      New.Remark += NewLine;
    put(Place.Remark, std::move(New.Remark));
  }

  std::optional<Note> addList(const Sequence &Text) {
    auto Sorted = llvm::to_vector(llvm::make_pointer_range(Text.Items));
    llvm::sort(Sorted, [&](const Item *A, const Item *B) {
      return std::pair(Rank[A->Field], A) < std::pair(Rank[B->Field], B);
    });
    bool IsPositional = Text.Kind == Sequence::Positional;
    if (llvm::all_of(
            Text.Items,
            [&](const Item &Each) { return Rank[Each.Field] == Each.Field; }) ||
        (!IsPositional && llvm::is_sorted(Sorted)))
      return std::nullopt;

    std::vector<Content> New;
    size_t Next = 0;
    for (const Item *Each : Sorted) {
      std::string Value = lift(Each->Value), Fillers;
      if (Text.EndsOpen && Each == &Text.Items.back())
        Value = format("{0}{1}{2}", '{', Value, '}');
      for (; IsPositional && Next < Rank[Each->Field]; ++Next) {
        if (Text.Fillers[Order[Next]].empty())
          return Note{Text.At,
                      "this list would have to spell out a default value"};
        Fillers += Text.Fillers[Order[Next]] + ", ";
      }
      ++Next;
      New.push_back({Fillers + Value, Each->Remark.Text});
    }
    // A leading brace would be taken for that of the outermost aggregate.
    if (Text.LacksBraces && StringRef(New.front().Value).contains('{'))
      return Note{Text.At, "this list would need braces that it leaves out"};
    for (auto [Place, Incoming] : llvm::zip(Text.Items, New))
      put(Place, std::move(Incoming), Text.NewLine);
    return std::nullopt;
  }

  /// The declaration of the fields [First, First + Count) of Group.
  static Content declare(const Item &Group, unsigned First, unsigned Count) {
    if (Count >= Group.Declarators.size())
      return {Group.Value.Text, Group.Remark.Text};
    bool HasComments = First == Group.Field;
    StringRef Specifiers = StringRef(Group.Specifiers)
                               .substr(HasComments ? 0 : Group.CommentLength);
    auto Names = ArrayRef(Group.Declarators).slice(First - Group.Field, Count);
    return {format("{0}{1}{2};", Specifiers,
                   Specifiers.rtrim() == Specifiers ? " " : "",
                   llvm::join(Names, ", ")),
            HasComments ? Group.Remark.Text : ""};
  }

  /// Puts the fields at the positions [Begin, End) into Places.
  void fillSection(ArrayRef<Item> Places, size_t Begin, size_t End,
                   ArrayRef<const Item *> Groups, StringRef NewLine) {
    std::vector<Content> New;
    while (Begin < End) {
      unsigned Count = 1, First = Order[Begin];
      while (Begin + Count < End && Order[Begin + Count] == First + Count &&
             Groups[First + Count] == Groups[First])
        ++Count;
      New.push_back(declare(*Groups[First], First, Count));
      New.back().FirstField = First;
      Begin += Count;
    }
    // A split declaration needs more lines. They go where one was joined.
    size_t Spare = New.size() - std::min(New.size(), Places.size()), Next = 0;
    size_t Filled = New.size();
    New.resize(std::max(New.size(), Places.size()));
    for (const Item &Place : Places) {
      if (Next < Filled)
        Landings[New[Next].FirstField] = &Place;
      Content Joined = New[Next++];
      for (size_t Room = &Place == &Places.back() ? Spare + 1
                                                  : Place.Declarators.size();
           Spare != 0 && Room > 1; --Spare, --Room, ++Next)
        Joined = {Joined.Value + Joined.Remark + NewLine.str() +
                      New[Next].Value,
                  New[Next].Remark};
      put(Place, std::move(Joined), NewLine);
    }
  }

  /// Whether Field has left both of its neighbours.
  bool hasMoved(unsigned Field) const {
    return (Field == 0 || Rank[Field - 1] + 1 != Rank[Field]) &&
           (Field + 1 == Rank.size() || Rank[Field] + 1 != Rank[Field + 1]);
  }

  /// Blank lines and headings stay before the fields that they stood before,
  /// though those have shifted. Gaps are only exchanged, so none is lost.
  void moveGaps(ArrayRef<Item> Items) {
    auto Holders = llvm::to_vector(llvm::make_pointer_range(Items));
    for (const Item &Each : Items) {
      if (llvm::count(Each.Gap.Text, '\n') < 2)
        continue;
      const Item *Anchor =
          std::find_if(&Each, Items.end(), [&](const Item &Later) {
            return !hasMoved(Later.Field);
          });
      const Item *Target =
          Anchor == Items.end() ? nullptr : Landings.lookup(Anchor->Field);
      if (Target && Target->Gap.At)
        std::swap(*llvm::find(Holders, &Each), Holders[Target - Items.begin()]);
    }
    for (auto [Place, Holder] : llvm::zip(Items, Holders))
      put(Place.Gap, Holder->Gap.Text);
  }

  std::optional<Note> addDeclarations(const Sequence &Text) {
    // By field, the declaration that it is in.
    std::vector<const Item *> Groups;
    for (const Item &Each : Text.Items)
      Groups.resize(
          Groups.size() + std::max<size_t>(Each.Declarators.size(), 1), &Each);
    if (Groups.size() != Order.size())
      return Note{Text.At, "this has other fields in another build"};
    for (auto [Position, Field] : llvm::enumerate(Order))
      if (Groups[Position]->Access != Groups[Field]->Access)
        return Note{Groups[Field]->Value.At,
                    "this member would get another access"};
    for (const Item &Each : Text.Items)
      if (lift(Each.Value) != Each.Value.Text)
        return Note{
            Each.Value.At,
            "this declaration holds an initialiser of the struct itself"};

    for (ArrayRef<Item> Rest = Text.Items; !Rest.empty();) {
      ArrayRef<Item> Section = Rest.take_while(
          [&](const Item &Each) { return Each.Access == Rest.front().Access; });
      Rest = Rest.drop_front(Section.size());
      fillSection(Section, Section.front().Field,
                  Rest.empty() ? Order.size() : Rest.front().Field, Groups,
                  Text.NewLine);
    }
    moveGaps(Text.Items);
    return std::nullopt;
  }

  ArrayRef<unsigned> Order;
  /// By field, its new position.
  std::vector<size_t> Rank;
  std::set<Edit> Edits;
  /// By field: the place that its declaration goes to, if it starts one.
  llvm::DenseMap<unsigned, const Item *> Landings;
};

} // namespace

FixOrRefusal rewrite(ArrayRef<const Sequence *> Sequences,
                     ArrayRef<unsigned> Order) {
  // Later text first, so that a list is done before the one that holds it.
  auto Sorted = llvm::to_vector(Sequences);
  llvm::sort(Sorted, [](const Sequence *A, const Sequence *B) {
    return std::tie(B->At, *B) < std::tie(A->At, *A);
  });
  Rewriter Editor(Order);
  const Sequence *Previous = nullptr;
  for (const Sequence *Text : Sorted) {
    // Units may differ in what they would write for a field that is left out.
    if (Previous && Previous->At == Text->At) {
      if (Previous->Items != Text->Items || Previous->Kind != Text->Kind)
        return Note{Text->At, "this text is read in more than one way"};
      bool HasGaps = Text->Kind == Sequence::Positional &&
                     Text->Items.size() < Order.size();
      if (HasGaps && Previous->Fillers != Text->Fillers)
        return Note{Text->At,
                    "no one value suits the fields that this list leaves out"};
      continue;
    }
    if (std::optional<Note> Obstacle = Editor.add(*Text))
      return *Obstacle;
    Previous = Text;
  }
  return Fix{.Edits = Editor.takeEdits()};
}

} // namespace attrlint
