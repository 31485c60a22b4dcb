; The loops that BackwardBranches.java runs.
.class bytecode/BackwardBranchesCode
.super java/lang/Object

; The body comes first, and only a backward branch reaches it.
.method static testedAtBottom(I)I
    .limit stack 2
    .limit locals 3
    iconst_0
    istore_1
    iconst_0
    istore_2
    goto Test
Body:
    iload_1
    iload_2
    iadd
    istore_1
    iinc 2 1
Test:
    iload_2
    iload_0
    if_icmplt Body
    iload_1
    ireturn
.end method

; The branch goes to the first instruction, and must not take the lock again.
.method static synchronized atFirstInstruction(II)I
    .limit stack 1
    .limit locals 2
Top:
    iinc 1 3
    iinc 0 -1
    iload_0
    ifge Top
    iload_1
    ireturn
.end method

.method static bySwitch(I)I
    .limit stack 2
    .limit locals 2
    iconst_0
    istore_1
Even:
    iinc 1 10
Odd:
    iinc 1 1
    iinc 0 -1
    iload_0
    lookupswitch
        -1 : Done
        1000 : Even
        default : Parity
Parity:
    iload_0
    iconst_1
    iand
    tableswitch 0 1
        Even
        Odd
        default : Done
Done:
    iload_1
    ireturn
.end method

.method static byDouble(I)D
    .limit stack 6
    .limit locals 1
    dconst_0
Loop:
    dconst_1
    dadd
    dup2
    iload_0
    i2d
    dcmpg
    iflt Loop
    dreturn
.end method

.method static byReference(I)I
    .limit stack 3
    .limit locals 2
    iconst_0
    istore_1
Loop:
    iinc 1 1
    aconst_null
    iload_1
    iload_0
    if_icmplt Test
    pop
    ldc "done"
Test:
    ifnull Loop
    iload_1
    ireturn
.end method

; Backward jumps that form no loop, around code that nothing reaches.
.method static blocksInReverse(I)I
    .limit stack 2
    .limit locals 1
    goto First
Third:
    isub
    ireturn
    nop
    aconst_null
    athrow
Second:
    bipush 7
    goto Third
First:
    iload_0
    goto Second
.end method
