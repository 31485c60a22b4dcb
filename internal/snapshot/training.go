// The programs that warm a snapshot. They are kept compiled, since the JDK at hand may have no compiler.

package snapshot

import _ "embed" // for the jar

//go:generate sh training/build.sh

// TrainingJar has the classes of the folder training. Its main class is Training.
//
//go:embed training/training.jar
var TrainingJar string

// LinkageClass has the static method run, which links the common shapes of call sites.
const LinkageClass = "warmup/Linkage"
