; The subroutines that Subroutines.java runs.
.class bytecode/SubroutinesCode
.super java/lang/Object

; The body calls Outer twice, and Outer calls Inner once or twice.
.method static nested(I)I
    .limit stack 2
    .limit locals 3
    jsr Outer
    iinc 0 5
    jsr Outer
    iload_0
    ireturn
Outer:
    astore_1
    jsr Inner
    iinc 0 1
    iload_0
    iconst_2
    iand
    ifeq Return
    jsr Inner
    iinc 0 1000
Return:
    ret 1
Inner:
    astore_2
    iload_0
    iconst_3
    imul
    istore_0
    ret 2
.end method

; A loop calls, from two places, a subroutine that has a loop of its own.
.method static inLoop(I)I
    .limit stack 2
    .limit locals 4
    iconst_1
    istore_1
Loop:
    iload_0
    ifle Done
    jsr Mix
    iinc 1 7
    jsr Mix
    iinc 0 -1
    goto Loop
Done:
    iload_1
    ireturn
Mix:
    astore_2
    iconst_2
    istore_3
Again:
    iload_1
    iconst_5
    imul
    iload_3
    ixor
    istore_1
    iinc 3 -1
    iload_3
    ifgt Again
    ret 2
.end method

; try/finally as old compilers wrote it. The body throws for 0, and the subroutine for 1.
.method static asFinally(I)I
    .limit stack 3
    .limit locals 4
    .catch all from Body to BodyEnd using Any
    .catch java/lang/ArithmeticException from Body to Caught using Caught
    iconst_0
    istore_1
Body:
    bipush 60
    iload_0
    idiv
    istore_1
BodyEnd:
    jsr Finally
    iload_1
    ireturn
Any:
    astore_2
    jsr Finally
    aload_2
    athrow
Finally:
    astore_3
    iinc 1 100
    iconst_1
    iload_0
    iconst_1
    isub
    idiv
    pop
    iinc 1 1000
    ret 3
Caught:
    pop
    iload_1
    ineg
    ireturn
.end method

; The subroutine is left by a jump, and then entered again.
.method static escapes(I)I
    .limit stack 2
    .limit locals 3
    iconst_0
    istore_1
Retry:
    jsr Count
    iload_1
    ireturn
Count:
    astore_2
    iinc 1 10
    iinc 0 -1
    iload_0
    ifgt Retry
    ret 2
.end method

; While the subroutine allocates, slot 1 holds a reference for one caller and an int for the other.
.method static slotOfTwoTypes(I)I
    .limit stack 2
    .limit locals 3
    iload_0
    newarray int
    astore_1
    jsr Allocate
    aload_1
    arraylength
    ldc 305419896
    iadd
    istore_1
    jsr Allocate
    iload_1
    ireturn
Allocate:
    astore_2
    bipush 100
    newarray long
    pop
    ret 2
.end method

; The subroutine takes its operand from the stack and leaves its result there.
.method static overValues(I)J
    .limit stack 6
    .limit locals 2
    lconst_1
    iload_0
    jsr Shift
    bipush 33
    jsr Shift
    lreturn
Shift:
    astore_1
    lshl
    lconst_1
    ladd
    ret 1
.end method

; Inner gets the return address of Outer on the stack, and may store it over its own. One ret then leaves both.
.method static overwritesAddress(I)I
    .limit stack 3
    .limit locals 2
    jsr Outer
    iload_0
    ireturn
Outer:
    jsr Inner
    iinc 0 100
    pop
    iload_0
    ireturn
Inner:
    astore_1
    iload_0
    iconst_1
    iand
    ifeq Own
    astore_1
    iinc 0 10
    ret 1
Own:
    ret 1
.end method
