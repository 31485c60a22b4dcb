; The methods that Narrowing.java runs. Each reports what it reads back as ints, in a string.
.class bytecode/NarrowingCode
.super java/lang/Object

.field z Z
.field b B
.field static staticZ Z
.field static staticC C

.method <init>()V
    .limit stack 1
    .limit locals 1
    aload_0
    invokespecial java/lang/Object/<init>()V
    return
.end method

.method static asBoolean(I)Z
    .limit stack 1
    .limit locals 1
    iload_0
    ireturn
.end method

.method static asByte(I)B
    .limit stack 1
    .limit locals 1
    iload_0
    ireturn
.end method

.method static asChar(I)C
    .limit stack 1
    .limit locals 1
    iload_0
    ireturn
.end method

.method static asShort(I)S
    .limit stack 1
    .limit locals 1
    iload_0
    ireturn
.end method

.method static returned(I)Ljava/lang/String;
    .limit stack 4
    .limit locals 1
    iload_0
    invokestatic bytecode/NarrowingCode/asBoolean(I)Z
    iload_0
    invokestatic bytecode/NarrowingCode/asByte(I)B
    iload_0
    invokestatic bytecode/NarrowingCode/asChar(I)C
    iload_0
    invokestatic bytecode/NarrowingCode/asShort(I)S
    invokestatic bytecode/Narrowing/text(IIII)Ljava/lang/String;
    areturn
.end method

.method stored(I)Ljava/lang/String;
    .limit stack 4
    .limit locals 2
    aload_0
    iload_1
    dup2
    putfield bytecode/NarrowingCode/z Z
    putfield bytecode/NarrowingCode/b B
    iload_1
    dup
    putstatic bytecode/NarrowingCode/staticZ Z
    putstatic bytecode/NarrowingCode/staticC C
    aload_0
    getfield bytecode/NarrowingCode/z Z
    aload_0
    getfield bytecode/NarrowingCode/b B
    getstatic bytecode/NarrowingCode/staticZ Z
    getstatic bytecode/NarrowingCode/staticC C
    invokestatic bytecode/Narrowing/text(IIII)Ljava/lang/String;
    areturn
.end method

; bastore keeps one bit for a boolean array and eight for a byte array, of a variable or a constant.
.method static elements(I[Z[B)Ljava/lang/String;
    .limit stack 8
    .limit locals 3
    aload_1
    iconst_0
    dup2
    iload_0
    bastore
    baload
    aload_2
    iconst_0
    dup2
    iload_0
    bastore
    baload
    aload_1
    iconst_0
    dup2
    sipush 386
    bastore
    baload
    aload_2
    iconst_0
    dup2
    sipush 386
    bastore
    baload
    invokestatic bytecode/Narrowing/text(IIII)Ljava/lang/String;
    areturn
.end method
