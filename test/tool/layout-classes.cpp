// RUN: attrlint layout Derived Shared Box %s -- --target=x86_64-linux-gnu | FileCheck %s
namespace shapes {
struct Base { virtual ~Base(); char tag; };
struct Derived : Base { char a; long b; char c; };
// CHECK:      shapes::Derived {
// CHECK-NEXT:   shapes::Base (base); /* a 0 9 */
// CHECK-NEXT:   char a; /* b 9 1 */
// CHECK:      best order saves 8 bytes: a, c, b

struct Root { int id; };
struct Shared : virtual Root { char own; };
// CHECK:      shapes::Shared {
// CHECK-NEXT:   (vptr); /* a 0 8 */
// CHECK:        shapes::Root (base); /* c 12 4 */

template <typename T> struct Box { char a; T value; char b; };
Box<long> wide;
Box<short> narrow;
// CHECK: shapes::Box<long> {
// CHECK: shapes::Box<short> {
} // namespace shapes
