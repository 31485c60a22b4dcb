; The shuffles that StackShuffles.java runs. Comments show the stack, with the arguments named I A F B J D.
.class bytecode/StackShufflesCode
.super java/lang/Object

.method static shuffle(ILjava/lang/Object;FLjava/lang/Object;JD)V
    .limit stack 8
    .limit locals 8
    fload_2
    aload_3
    iload_0
    aload_1
    dup2_x2         ; I A F B I A
    invokestatic bytecode/StackShuffles/print(ILjava/lang/Object;FLjava/lang/Object;ILjava/lang/Object;)V
    iload_0
    aload_1
    dup_x1          ; A I A
    aload_3
    fload_2
    swap            ; A I A F B
    bipush 7
    dup2
    pop2
    invokestatic bytecode/StackShuffles/print(Ljava/lang/Object;ILjava/lang/Object;FLjava/lang/Object;I)V
    fload_2
    iload_0
    aload_1
    dup2_x1         ; I A F I A
    aload_3
    dup_x2          ; I A F B I A B
    pop
    invokestatic bytecode/StackShuffles/print(ILjava/lang/Object;FLjava/lang/Object;ILjava/lang/Object;)V
    iload_0
    aload_1
    lload 4
    dup2_x2         ; J I A J
    invokestatic bytecode/StackShuffles/print(JILjava/lang/Object;J)V
    iload_0
    aload_3
    lload 4
    dup2_x1         ; I J B J
    pop2
    dup_x2          ; I B J B
    invokestatic bytecode/StackShuffles/print(Ljava/lang/Object;JLjava/lang/Object;)V
    pop
    dload 6
    iload_0
    aload_1
    dup2_x2         ; I A D I A
    invokestatic bytecode/StackShuffles/print(ILjava/lang/Object;DILjava/lang/Object;)V
    lload 4
    dload 6
    dup2_x2         ; D J D
    dup2
    dadd
    invokestatic bytecode/StackShuffles/print(DJD)V
    return
.end method

; Swaps of computed values and of constants: 100 - ((a - b) - (a + b)).
.method static swaps(II)I
    .limit stack 4
    .limit locals 2
    iload_0
    iload_1
    iadd
    iload_1
    iload_0
    swap
    isub
    swap
    isub
    bipush 100
    swap
    isub
    ireturn
.end method

; Both variables are loaded before either is stored.
.method static exchangeLocals(II)I
    .limit stack 3
    .limit locals 2
    iload_0
    iload_1
    istore_0
    istore_1
    iload_0
    dup
    iinc 0 100
    iload_1
    imul
    isub
    iload_0
    iadd
    ireturn
.end method
