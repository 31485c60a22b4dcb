// Any bytes are either refused or safe to use.

package classfile

import (
	"testing"

	"github.com/lungo-vm/lungo/internal/fuzztest"
)

func FuzzParse(f *testing.F) {
	f.Add(newSample().data)
	for _, test := range malformed {
		b := newBuilder()
		test.build(b)
		f.Add(b.bytes())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzztest.Limit(t, len(data))
		_, strictErr := Parse(data, Options{Identifiers: true})
		c, err := Parse(data, Options{})
		if err != nil {
			if strictErr == nil {
				t.Errorf("only the stricter rules accept it: %v", err)
			}
			return
		}
		useEverything(c)
		if _, err := Parse(data, Options{Trusted: true}); err != nil { // as it is once a journal knows it
			t.Errorf("it is refused when trusted: %v", err)
		}
	})
}
