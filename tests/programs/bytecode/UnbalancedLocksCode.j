; The methods that UnbalancedLocks.java runs.
.class bytecode/UnbalancedLocksCode
.super java/lang/Object

.method static exitOnly(Ljava/lang/Object;)V
    .limit stack 1
    .limit locals 1
    aload_0
    monitorexit
    return
.end method

.method static synchronized exitOwn(Ljava/lang/Class;)V
    .limit stack 1
    .limit locals 1
    aload_0
    monitorexit
    return
.end method

.method static enterOnly(Ljava/lang/Object;I)I
    .limit stack 2
    .limit locals 2
    aload_0
    monitorenter
    iconst_1
    iload_1
    idiv
    ireturn
.end method
