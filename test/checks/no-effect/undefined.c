// RUN: %check attr-no-effect --unsafe
struct one { char c; int i; } __packed;
// CHECK: :[[@LINE-1]]:31: warning: '__packed' is not a macro here, so it declares a variable and packs nothing
// CHECK-FIXES: struct one { char c; int i; } __attribute__((packed));

struct two { char c; int i; } MYLIB_PACKED;
// CHECK: :[[@LINE-1]]:31: warning: 'MYLIB_PACKED' is not a macro here

typedef struct __PACKED { char c; int i; } three;
// CHECK: :[[@LINE-1]]:16: warning: '__PACKED' is not a macro here, so it becomes the tag
// CHECK-FIXES: typedef struct __attribute__((packed)) { char c; int i; } three;

struct four {
  struct { char c; int i; } ATTR_PACKED;
  // CHECK: :[[@LINE-1]]:29: warning: 'ATTR_PACKED' is not a macro here, so it declares a member
};
