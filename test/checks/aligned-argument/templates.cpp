// RUN: %check attr-aligned-argument --errors
template <int N> struct Slot {
  alignas(N) char bytes[N];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: alignment 12 is not
  // CHECK: note: in 'Slot<12>', which is instantiated here
  // CHECK: note: no fix: other instantiations need other values
};
Slot<16> fine;
Slot<12> wrong;
