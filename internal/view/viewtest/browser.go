// Driving a page in headless Chromium.

package viewtest

import (
	"context"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// A Browser shows one page. Whatever the page logs or throws fails the test.
type Browser struct {
	t   *testing.T
	ctx context.Context
}

// Open shows what write writes. It installs Chromium if that is missing.
func Open(t *testing.T, write func(io.Writer) error) Browser {
	t.Helper()
	_, self, _, _ := runtime.Caller(0)
	if output, err := exec.Command(filepath.Join(self, "../../../../scripts/require"), "chromium", "chromium").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	file, err := os.Create(filepath.Join(t.TempDir(), "page.html"))
	if err != nil {
		t.Fatal(err)
	}
	if err := write(file); err != nil {
		t.Fatal(err)
	}
	if err := file.Close(); err != nil {
		t.Fatal(err)
	}

	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath("chromium"), chromedp.WindowSize(1300, 900), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	b, messages, drained := Browser{t, ctx}, chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(drained)
		for message, err := range messages {
			if err != nil {
				return
			}
			t.Errorf("the page says: %+v", message)
		}
	}()
	t.Cleanup(func() { stop(); <-drained })
	b.Do(chromedp.Navigate((&url.URL{Scheme: "file", Path: file.Name()}).String()))
	return b
}

// Do takes some steps, such as clicks.
func (b Browser) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// Eval returns the value of a JavaScript expression, as a string.
func (b Browser) Eval(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// Until waits for a JavaScript expression to have a value.
func (b Browser) Until(expression, want string) {
	b.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); b.Eval(expression) != want; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s\n is %q\nwant %q", expression, b.Eval(expression), want)
		}
	}
}
