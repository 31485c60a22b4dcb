class Instance {
    String greeting = "made by the constructor";

    void main() {
        System.out.println(greeting + " in " + Thread.currentThread());
    }
}
