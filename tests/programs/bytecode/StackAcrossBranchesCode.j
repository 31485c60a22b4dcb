; The methods that StackAcrossBranches.java runs.
.class bytecode/StackAcrossBranchesCode
.super java/lang/Object

; An array and a running sum live only on the stack, through a loop that sometimes allocates.
.method static accumulate(I)[J
    .limit stack 8
    .limit locals 1
    iconst_1
    newarray long
    dup
    iconst_0
    lconst_1
Loop:
    iload_0
    ifle Done
    iload_0
    i2l
    ladd
    iinc 0 -1
    iload_0
    bipush 15
    iand
    ifne Loop
    iconst_3
    newarray int
    pop
    goto Loop
Done:
    lastore
    areturn
.end method

; Three values change places on every trip, under the counter that the branch consumes.
.method static rotate(I)I
    .limit stack 5
    .limit locals 1
    iconst_1
    bipush 20
    sipush 300
Loop:
    dup_x2
    pop
    iload_0
    iinc 0 -1
    ifgt Loop
    iconst_2
    imul
    isub
    isub
    ireturn
.end method

; The paths of a switch leave a constant, a variable or a result on top of a variable that they change.
.method static merge(I)I
    .limit stack 4
    .limit locals 1
    iload_0
    iload_0
    tableswitch 0 2
        Constant
        Variable
        Computed
        default : Changed
Constant:
    bipush 50
    goto Join
Variable:
    iload_0
    goto Join
Changed:
    iinc 0 100
Computed:
    iload_0
    iload_0
    imul
Join:
    isub
    ireturn
.end method

; An object is not yet initialized while it passes through a variable and a branch.
.method static construct(I)Ljava/lang/Object;
    .limit stack 3
    .limit locals 2
    new java/lang/StringBuilder
    astore_1
    aload_1
    iload_0
    ifeq Empty
    ldc "with text"
    invokespecial java/lang/StringBuilder/<init>(Ljava/lang/String;)V
    aload_1
    areturn
Empty:
    invokespecial java/lang/StringBuilder/<init>()V
    aload_1
    areturn
.end method

; Comparison results used as numbers, and a branch that other code reaches without the comparison.
.method static comparison(I)I
    .limit stack 6
    .limit locals 1
    iload_0
    i2f
    dup
    fdiv            ; NaN for 0, and otherwise 1
    dup
    fconst_2
    fcmpg
    bipush 10
    imul
    swap
    f2d
    dconst_1
    dcmpl
    iadd
    iconst_1
    iload_0
    iconst_3
    if_icmpeq Branch
    pop
    iload_0
    i2l
    lconst_1
    lcmp
Branch:
    dup
    ifle Return
    bipush 100
    imul
Return:
    iadd
    ireturn
.end method
