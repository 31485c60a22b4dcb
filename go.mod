module github.com/lungo-vm/lungo

go 1.26.0

require (
	github.com/aclements/go-moremath v0.0.0-20210112150236-f10218a38794
	github.com/chromedp/chromedp v0.25.0
	github.com/google/pprof v0.0.0-20261207092506-5fc685c84086
	github.com/pkg/profile v1.6.0
	github.com/twitchyliquid64/golang-asm v0.15.1
	golang.org/x/arch v0.33.0
	golang.org/x/net v0.65.0
	golang.org/x/perf v0.0.0-20260908200009-22c9c6c9d4da
	golang.org/x/sys v0.51.0
)

require (
	github.com/chromedp/cdproto v0.162.7 // indirect
	github.com/go-json-experiment/json v0.0.0-20260213210345-44df1a37e875 // indirect
)
