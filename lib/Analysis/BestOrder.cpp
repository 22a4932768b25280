//===- BestOrder.cpp - The smallest order of a struct's fields ------------===//
//
// Sorting by alignment fails for bit-fields, over-aligned members and the tail
// of a base, so the least size is searched for. Then the order is looked for
// that reaches it with few moves, since people have to review the change.
//
//===----------------------------------------------------------------------===//

#include "attrlint/Analysis/RecordShape.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/MathExtras.h"
#include <map>

namespace attrlint {

/// Bounds both searches for huge structs, where the first try is already good.
constexpr int64_t MostSteps = 2'000'000;

namespace {

/// Branch and bound over the fields in [First, Last). Fields that affect the
/// padding alike form one group, and are never exchanged.
class SizeSearch {
public:
  /// If the least size is already known as Goal, finds the order of that size
  /// which follows the declared one for longest.
  SizeSearch(const RecordShape &Shape, size_t First, size_t Last,
             uint64_t Goal = 0)
      : Shape(Shape), Order(Shape.declaredOrder()), Best(Order),
        BestBytes(Goal != 0 ? Goal + 1 : Shape.bytesIn(Order)), Goal(Goal),
        Last(Last) {
    uint64_t Rest = 0;
    for (size_t Index = First; Index < Order.size(); ++Index) {
      FieldShape Key = Shape.Fields[Index];
      Rest += Key.Size;
      Key.Size = Key.UnitSize != 0 ? Key.Size : Key.Size % Shape.Alignment;
      if (Index < Last)
        Alike[Key].push_back(Index);
    }
    for (const FieldSequence &Members : llvm::make_second_range(Alike))
      Groups.emplace_back(Members);
    extend(First, Shape.endIn(ArrayRef(Order).take_front(First), Shape.Start),
           Rest, 0);
  }

  FieldSequence take() { return std::move(Best); }

private:
  /// Rest is the size of the fields that are not placed. Placed is a hash of
  /// how many each group has given.
  void extend(size_t Next, uint64_t End, uint64_t Rest, uint64_t Placed) {
    auto CanImprove = [&] {
      return BestBytes != Goal &&
             llvm::alignToPowerOf2(End + Rest, Shape.Alignment) / CHAR_BIT <
                 BestBytes;
    };
    if (Next == Last) {
      Steps += int64_t(Order.size());
      if (uint64_t Bytes = Shape.bytesIn(Order); Bytes < BestBytes) {
        Best = Order;
        BestBytes = Bytes;
      }
      return;
    }
    // An earlier visit that ended no later has tried all that this one can.
    auto [Seen, IsNew] = Ends.try_emplace(Placed >> 2, End);
    if (!IsNew && Seen->second <= End)
      return;
    Seen->second = End;

    SmallVector<std::tuple<unsigned, uint64_t, int64_t, int64_t, size_t>>
        Choices;
    for (auto [Index, Group] : llvm::enumerate(Groups))
      if (const FieldShape *Field =
              Group.empty() ? nullptr : &Shape.Fields[Group.front()])
        Choices.emplace_back(
            Goal != 0 ? Group.front() : 0, Field->offsetAfter(End),
            -int64_t(Field->Alignment), -int64_t(Field->Size), Index);
    llvm::sort(Choices);
    Steps += int64_t(Choices.size());
    for (auto [Declared, Offset, Alignment, Size, Index] : Choices) {
      if (!CanImprove() || Steps > MostSteps)
        return;
      ArrayRef<unsigned> Before = Groups[Index];
      Order[Next] = Groups[Index].consume_front();
      uint64_t Used = Shape.Fields[Order[Next]].Size;
      extend(Next + 1, Offset + Used, Rest - Used,
             Placed + llvm::stable_hash_combine(Index, 0));
      Groups[Index] = Before;
    }
  }

  const RecordShape &Shape;
  FieldSequence Order, Best;
  uint64_t BestBytes, Goal;
  size_t Last;
  std::map<FieldShape, FieldSequence> Alike;
  /// What is not yet placed of each list in Alike.
  SmallVector<ArrayRef<unsigned>> Groups;
  llvm::DenseMap<uint64_t, uint64_t> Ends;
  int64_t Steps = 0;
};

} // namespace

static void moveField(FieldSequence &Order, size_t From, size_t To) {
  auto Begin = Order.begin();
  if (From < To)
    std::rotate(Begin + From, Begin + From + 1, Begin + To + 1);
  else
    std::rotate(Begin + To, Begin + From, Begin + From + 1);
}

/// The positions in [First, Last) worth moving a field from or to. In a large
/// struct those are the neighbours of the first few holes.
static SmallVector<size_t> placesToTry(const RecordShape &Shape,
                                       ArrayRef<unsigned> Order, size_t First,
                                       size_t Last) {
  constexpr size_t MostPlaces = 16;
  std::vector<uint64_t> Offsets = Shape.offsetsIn(Order);
  auto FollowsHole = [&](size_t At) {
    return Offsets[At] !=
           (At == 0 ? Shape.Start
                    : Offsets[At - 1] + Shape.Fields[Order[At - 1]].Size);
  };
  SmallVector<size_t> Places;
  for (size_t At = First; At < Last && Places.size() < MostPlaces; ++At)
    if (Last - First <= MostPlaces || At + 1 == Last || FollowsHole(At) ||
        FollowsHole(At + 1))
      Places.push_back(At);
  return Places;
}

namespace {
/// Tells where the fields end after one of a few places is moved to another. A
/// large struct is mostly runs between such places, and each is laid out once
/// for each remainder that it can start at.
class MoveTrial {
public:
  MoveTrial(const RecordShape &Shape, ArrayRef<unsigned> Order,
            ArrayRef<size_t> Places)
      : Shape(Shape) {
    for (const FieldShape &Field : Shape.Fields)
      Period = std::max(Period, Field.Alignment);
    size_t Done = 0;
    for (size_t Place : Places) {
      Runs.emplace_back().Fields = Order.slice(Done, Place - Done);
      Runs.emplace_back().Fields = Order.slice(Place, 1);
      Done = Place + 1;
    }
    Runs.emplace_back().Fields = Order.drop_front(Done);
    uint64_t End = Shape.Start;
    for (Run &Each : Runs)
      End = Shape.endIn(Each.Fields, Each.Start = End);
  }

  /// From and To are indices into the places.
  uint64_t endAfterMove(size_t From, size_t To) {
    size_t Moved = (2 * From) + 1, Target = (2 * To) + (From < To ? 2 : 1);
    auto [First, Last] = std::minmax(Moved, Target);
    uint64_t End = Runs[First].Start;
    for (size_t Index = First; Index <= Last; ++Index) {
      if (Index == Target)
        End = append(Runs[Moved], End);
      if (Index != Moved)
        End = append(Runs[Index], End);
    }
    return appendFrom(Last + 1, End);
  }

private:
  /// By the remainder of a start. Few of those occur.
  using Lengths = SmallVector<std::pair<uint64_t, uint64_t>, 4>;
  struct Run {
    ArrayRef<unsigned> Fields;
    /// As the order stands.
    uint64_t Start = 0;
    /// Of this run, and of it with all that follow.
    Lengths Own, WithRest;
  };

  template <typename LayOutT>
  uint64_t extend(uint64_t End, Lengths &Known, LayOutT LayOut) {
    uint64_t Remainder = End & (Period - 1);
    for (auto [Earlier, Length] : Known)
      if (Earlier == Remainder)
        return End + Length;
    uint64_t Result = LayOut();
    Known.emplace_back(Remainder, Result - End);
    return Result;
  }

  uint64_t append(Run &Next, uint64_t End) {
    return extend(End, Next.Own, [&] { return Shape.endIn(Next.Fields, End); });
  }

  uint64_t appendFrom(size_t Index, uint64_t End) {
    return Index == Runs.size() ? End : extend(End, Runs[Index].WithRest, [&] {
      return appendFrom(Index + 1, append(Runs[Index], End));
    });
  }

  const RecordShape &Shape;
  uint64_t Period = 1;
  SmallVector<Run, 0> Runs;
};
} // namespace

/// Moves one field at a time, each time the one that closes the most padding.
/// Among equals the shortest move wins.
static std::optional<FieldSequence> reachByMoves(const RecordShape &Shape,
                                                 uint64_t Bytes, size_t First,
                                                 size_t Last) {
  FieldSequence Order = Shape.declaredOrder();
  for (int64_t Steps = 0; Shape.bytesIn(Order) > Bytes;) {
    SmallVector<size_t> Places = placesToTry(Shape, Order, First, Last);
    MoveTrial Trial(Shape, Order, Places);
    std::pair<uint64_t, size_t> Least{Shape.endIn(Order, Shape.Start), 0};
    std::optional<std::pair<size_t, size_t>> Chosen;
    for (auto [ToIndex, To] : llvm::enumerate(Places)) {
      for (auto [FromIndex, From] : llvm::enumerate(Places)) {
        if (std::pair Now{std::max(Trial.endAfterMove(FromIndex, ToIndex),
                                   Bytes * CHAR_BIT),
                          llvm::AbsoluteDifference(From, To)};
            Now < Least) {
          Least = Now;
          Chosen = {From, To};
        }
      }
    }
    Steps += int64_t(Places.size() * Places.size() * Order.size());
    if (!Chosen || Steps > 5 * MostSteps)
      return std::nullopt;
    moveField(Order, Chosen->first, Chosen->second);
  }
  return Order;
}

FieldSequence bestOrder(const RecordShape &Shape, unsigned Pinned) {
  size_t Count = Shape.Fields.size();
  size_t First = std::min<size_t>(Pinned, Count);
  size_t Last = std::max(First, Count - size_t(Shape.HasOpenEnd));
  FieldSequence Smallest = SizeSearch(Shape, First, Last).take();
  uint64_t Bytes = Shape.bytesIn(Smallest);
  if (Bytes == Shape.bytesIn(Shape.declaredOrder()))
    return Smallest;

  // Code that we cannot see relies most on the first and the last field.
  size_t Second = std::max<size_t>(First, 1),
         Penultimate = std::min(Last, Count - 1);
  for (auto [From, To] :
       {std::pair(Second, Penultimate), {Second, Last}, {First, Penultimate}}) {
    if (FieldSequence Kept = SizeSearch(Shape, From, std::max(From, To)).take();
        Shape.bytesIn(Kept) == Bytes) {
      std::tie(Smallest, First, Last) = std::tuple(std::move(Kept), From, To);
      break;
    }
  }
  if (std::optional<FieldSequence> Moved =
          reachByMoves(Shape, Bytes, First, Last))
    return *Moved;
  FieldSequence Similar = SizeSearch(Shape, First, Last, Bytes).take();
  return Shape.bytesIn(Similar) == Bytes ? Similar : Smallest;
}

} // namespace attrlint
