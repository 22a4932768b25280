// RUN: %check attr-aligned-storage --errors
typedef int spaced __attribute__((aligned(16)));
spaced single;
spaced several[4];
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}size of array element
// CHECK: note: no fix: on a typedef, 'aligned' adds no padding
