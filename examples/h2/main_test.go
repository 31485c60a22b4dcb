// The example must print what docs/embedding.md shows.

package main

import (
	"context"
	"log"
)

func Example() {
	if err := run(context.Background(), "/usr/share/java/h2.jar"); err != nil {
		log.Fatal(err)
	}
	// Output:
	// there is a moon called Io already
	// Jupiter 3643.2
	// Saturn 5149.5
	// a query without end: context deadline exceeded
}
