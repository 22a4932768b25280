// RUN: %check attr-field-order -- -std=c++20
// CHECK: warning: 'Sample'
// CHECK: :[[@LINE+2]]:{{.*}} note: no fix: this requirement may test its fields by position
struct Sample { char a; double b; int c; };
template <class T> concept Triple = requires { T{'a', 2.5, 3}; };
bool fits = Triple<Sample>;
