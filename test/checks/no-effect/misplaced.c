// RUN: %check attr-no-effect --unsafe
#define PACKED __attribute__((packed))

typedef struct { char c; int i; } after_name __attribute__((packed));
// CHECK: :[[@LINE-1]]:61: warning: 'packed' has no effect after the declared name: 'after_name' keeps size 8 and alignment 4 [attr-no-effect]
// CHECK-FIXES: typedef struct { char c; int i; } __attribute__((packed)) after_name;

PACKED struct before { char c; int i; };
// CHECK: :[[@LINE-1]]:1: warning: 'packed' has no effect before 'struct'
// CHECK-FIXES: {{^}}struct before { char c; int i; } PACKED;

typedef PACKED union { char c; int i; } between;
// CHECK: :[[@LINE-1]]:9: warning: 'packed' has no effect before 'union'
// CHECK-FIXES: typedef union { char c; int i; } PACKED between;

PACKED typedef struct { char c; int i; } first;
// CHECK: :[[@LINE-1]]:1: warning: 'packed' has no effect before 'struct'
// CHECK-FIXES: {{^}}typedef struct { char c; int i; } PACKED first;

struct alone { char c; int i; }; PACKED;
// CHECK: :[[@LINE-1]]:34: warning: 'packed' has no effect after the semicolon: 'struct alone'
// CHECK-FIXES: struct alone { char c; int i; } PACKED;{{$}}

struct trailing { char c; int i; }; PACKED
// CHECK: :[[@LINE-1]]:37: warning: 'packed' has no effect after the semicolon: 'struct trailing'
// CHECK-FIXES: struct trailing { char c; int i; } PACKED;{{$}}
struct next { char c; int i; };

struct below { char c; int i; };
PACKED
// CHECK: :[[@LINE-1]]:1: warning: 'packed' has no effect after the semicolon: 'struct below'
// CHECK-FIXES: struct below { char c; int i; } PACKED;
void function(void);

struct late { char c; int i; };
struct PACKED late variable;
// CHECK: :[[@LINE-1]]:8: warning: 'packed' has no effect outside the definition: 'struct late'
// CHECK-FIXES: struct late { char c; int i; } PACKED;
// CHECK-FIXES-NEXT: struct late variable;

struct again { char c; int i; };
struct PACKED again;
// CHECK: :[[@LINE-1]]:8: warning: 'packed' has no effect outside the definition: 'struct again'

struct { char c; int i; } table[2] PACKED;
// CHECK: :[[@LINE-1]]:36: warning: 'packed' has no effect after the declared name

typedef enum { LOW, HIGH } level PACKED;
// CHECK: :[[@LINE-1]]:34: warning: 'packed' has no effect after the declared name: 'level' keeps size 4
// CHECK-FIXES: typedef enum { LOW, HIGH } PACKED level;

__attribute__((aligned(16))) struct line { int i; };
// CHECK: :[[@LINE-1]]:16: warning: 'aligned' has no effect before 'struct'
// CHECK-FIXES: {{^}}struct line { int i; } __attribute__((aligned(16)));
