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
