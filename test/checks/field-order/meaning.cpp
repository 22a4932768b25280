// RUN: %check attr-field-order -- -std=c++20
#include <bit>
#include <compare>
#include <ostream>
#include <span>
#include <vector>

// CHECK: warning: 'ReadsEarlier'
// CHECK: :[[@LINE+1]]:{{.*}} note: no fix: this initialiser would run in another order
struct ReadsEarlier { char a = 1; long b = 2; char c = b; };

// CHECK: warning: 'InConstructor'
// CHECK: :[[@LINE+1]]:{{.*}} note: no fix: this initialiser would run in another order
struct InConstructor { InConstructor() : a(1), b(2), c(b) {} char a; long b; char c; };

struct Guard { Guard(); ~Guard(); long state; };
struct Logger { ~Logger(); char level; };
// CHECK: warning: 'Effects'
// CHECK: :[[@LINE+1]]:{{.*}} note: no fix: this member would be constructed and destroyed in another order
struct Effects { char a; Guard b; Logger c; };

// CHECK: warning: 'Ordered'
// CHECK: :[[@LINE+1]]:{{.*}} note: no fix: this compares the fields in their order
struct Ordered { char a; long b; char c; auto operator<=>(const Ordered &) const = default; };

// CHECK: warning: 'Sections'
// CHECK: :[[@LINE+1]]:{{.*}} note: no fix: this member would get another access
class Sections { public: char a; long b; private: char c; };

// CHECK: warning: 'Nested'
// CHECK: :[[@LINE+1]]:{{.*}} note: no fix: this uses an earlier declaration in the struct
struct Nested { char a; long b; using Small = char; Small c; };

// CHECK: warning: 'Measured'
// CHECK: :[[@LINE+1]]:{{.*}} note: no fix: this uses an earlier declaration in the struct
struct Measured { char a; long b; char c[sizeof(b) / 2]; };

// CHECK: warning: 'Emplaced'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: this call fills its fields by position, inside a library
struct Emplaced { char a; long b; char c; };
void add(std::vector<Emplaced> &all) { all.emplace_back(1, 2, 3); }

// CHECK: warning: 'Generic'
// CHECK: :[[@LINE+3]]:{{.*}} note: no fix: this list serves another type too
struct Generic { char a; long b; char c; };
struct Tight { long a, b, c; };
template <class T> T make() { return T{1, 2, 3}; }
long both() { return make<Generic>().b + make<Tight>().b; }

// CHECK: warning: 'Dormant'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: this list in a template may initialise it
struct Dormant { char a; long b; char c; };
template <class T> Dormant unused(T value) { return {1, value, 3}; }

struct Punned { char a; short b; char c; };
struct Raw { short words[3]; };
Raw raw(Punned p) { return std::bit_cast<Raw>(p); }

struct Spanned { char a; long b; char c; };
auto bytes(std::span<Spanned> all) { return std::as_bytes(all); }
struct Streamed { char a; long b; char c; };
void save(std::ostream &out, Streamed s) { out.write((const char *)&s, sizeof s); }

// CHECK: warning: 'Aliased'
// CHECK: :[[@LINE+3]]:{{.*}} note: no fix: this initialiser would run in another order
struct Aliased { char a; long b; int c; };
long bump(int *);
long aliased() { int n = 0, *p = &n; return Aliased{1, bump(p), n}.c; }

// CHECK: warning: 'Own'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: this initialiser would run in another order
struct Own { char a; long b; int c; };
long own() { Own x{1, 2, int(x.b)}; return x.c; }

// CHECK: warning: 'Guided<
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: this guide takes the fields by position
template <class T> struct Guided { char a; T b; int c; };
template <class T> Guided(char, T, int) -> Guided<T>;
long guided() { return Guided{'a', 2L, 3}.b; }

// CHECK: warning: 'Asserted'
// CHECK: :[[@LINE+3]]:{{.*}} note: no fix: this asserts its size or an offset
struct Asserted { char a; long b; int c; };
constexpr auto Words = sizeof(Asserted) / 8;
static_assert(Words == 3);

// CHECK: warning: 'Picked'
// CHECK: :[[@LINE+5]]:{{.*}} note: no fix: in another order, this list may fit another overload
struct Picked { int a; const char *b; int c; };
struct Rival { int a, c; const char *b; };
static void take(Picked) {}
static void take(Rival) {}
void pick() { take({1, "x", 2}); }
