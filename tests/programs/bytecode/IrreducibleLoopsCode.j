; The loops that IrreducibleLoops.java runs.
.class bytecode/IrreducibleLoopsCode
.super java/lang/Object

.method static twoEntries(I)J
    .limit stack 4
    .limit locals 3
    lconst_1
    lstore_1
    iload_0
    iconst_1
    iand
    ifne Add
Multiply:
    lload_1
    iconst_3
    i2l
    lmul
    lstore_1
Add:
    lload_1
    iload_0
    i2l
    ladd
    lstore_1
    iinc 0 -1
    iload_0
    ifgt Multiply
    lload_1
    lreturn
.end method

; For an even argument, the first jump goes past the headers of both loops.
.method static intoInnerLoop(I)I
    .limit stack 2
    .limit locals 3
    iconst_0
    istore_1
    iconst_5
    istore_2
    iload_0
    iconst_1
    iand
    ifeq Middle
Outer:
    iconst_2
    istore_2
Inner:
    iinc 1 100
Middle:
    iinc 1 1
    iinc 2 -1
    iload_2
    ifgt Inner
    iinc 0 -1
    iload_0
    ifgt Outer
    iload_1
    ireturn
.end method

; Slot 1 is a reference at one entry and an int at the other.
.method static changingTypes(I)I
    .limit stack 2
    .limit locals 2
    iconst_1
    istore_1
    iload_0
    iconst_1
    iand
    ifne WithInt
    iconst_2
    newarray byte
    astore_1
WithArray:
    aload_1
    arraylength
    iload_0
    iadd
    istore_1
WithInt:
    iinc 0 -1
    iload_0
    ifle Done
    iload_0
    bipush 30
    iand
    ifne WithInt
    iload_1
    bipush 31
    iand
    newarray byte
    astore_1
    goto WithArray
Done:
    iload_1
    ireturn
.end method
