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

.method static synchronized enterAnother(Ljava/lang/Object;I)I
    .limit stack 2
    .limit locals 2
    aload_0
    monitorenter
    iconst_1
    iload_1
    idiv
    ireturn
.end method

; Balanced, but through two different slots.
.method static synchronized throwAfterExit(Ljava/lang/Object;)V
    .limit stack 2
    .limit locals 2
    aload_0
    monitorenter
    aload_0
    astore_1
    aload_1
    monitorexit
    aconst_null
    athrow
.end method

.method static exitChanged(Ljava/lang/Object;Ljava/lang/Object;)V
    .limit stack 1
    .limit locals 2
    aload_0
    monitorenter
    aload_1
    astore_0
    aload_0
    monitorexit
    return
.end method

.method static retryReturn(Ljava/lang/Object;)I
    .limit stack 1
    .limit locals 1
    .catch java/lang/IllegalMonitorStateException from Try to Caught using Caught
    aload_0
    monitorenter
Try:
    iconst_1
    ireturn
Caught:
    pop
    aload_0
    monitorexit
    iconst_2
    ireturn
.end method
