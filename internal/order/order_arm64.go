package order

// Stores keeps earlier stores before later ones.
func Stores()

// All keeps all earlier accesses before all later ones, where the processor is Weak.
func All()
