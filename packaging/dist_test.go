// The whole way from a clone to a build on lungo. These take minutes, and test the last commit: make soak-dist.

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"

	"github.com/lungo-vm/lungo/internal/vm"
)

func slowShell(t *testing.T) *shell {
	if os.Getenv("LUNGO_DIST") == "" {
		t.Skip("LUNGO_DIST is not set")
	}
	s := newShell(t)
	s.expect(t, `"$JDK/bin/javac" -d classes src/main/java/sample/Host.java; "$JDK/bin/jar" cfe host.jar sample.Host -C classes .`)
	return s
}

func TestDist(t *testing.T) {
	s := slowShell(t)
	s.expect(t, `git clone -q "$CLONE" ../first; make -C ../first dist; cd ../first/build/dist; sha256sum -c SHA256SUMS`, `(?s)(: OK\n.*){4}`)

	t.Run("reproducible", func(t *testing.T) {
		s.expect(t, `umask 077; git clone -q ../first "../a/sécond one"; cd "../a/sécond one"
			TZ=Asia/Tokyo GOAMD64=v3 GOCACHE="$PWD/../cache" make dist; diff -r build/dist ../../first/build/dist`)
	})
	r := release{Version: vm.Version, Arch: runtime.GOARCH}
	t.Run("archive", func(t *testing.T) {
		s.expect(t, `mkdir unpacked; tar -xf ../first/build/dist/`+r.archive()+` -C unpacked --strip-components=1
			unpacked/bin/lungo -jar host.jar`, `^main on lungo`)
	})

	s.expect(t, `dpkg-deb -x ../first/build/dist/`+r.deb()+` root; mv root/usr "$PREFIX"; `+chooseJDK)
	s.env = append(s.env, "JAVA_HOME="+filepath.Join(s.prefix(), javaHome))
	// Each process that is lungo leaves a log, which HotSpot would refuse to start with.
	const logged = `mkdir -p logs; export JAVA_TOOL_OPTIONS="-XX:DraftLife=1 -Xlog:class+load:$PWD/logs/%p"; `
	const census = `; echo; echo "$(ls logs | wc -l) processes, $(grep -l ' com.sun.tools.javac.Main ' logs/* | wc -l) with javac"; rm -r logs`
	t.Run("maven", func(t *testing.T) {
		s.expect(t, `cp -rL /usr/share/maven-repo repository 2>/dev/null || true`) // it may have links that lead nowhere
		s.expect(t, logged+`mvn --offline --batch-mode -Dmaven.repo.local=repository package`+census,
			`^test on lungo`, `Tests run: 1, Failures: 0, Errors: 0`, `BUILD SUCCESS`, `^4 processes, 2 with javac`)
		s.expect(t, `"$PREFIX/bin/lungo" -jar target/sample-1.jar`, `^main on lungo`)
	})
	t.Run("ant", func(t *testing.T) {
		s.expect(t, logged+`ant`+census,
			`\[java\] main on lungo`, `\[junit\] test on lungo`, `Tests run: 1, Failures: 0, Errors: 0`, `^4 processes, 2 with javac`)
	})
}

// The commands are read from the manual. A module cache of the test's own keeps the commit out of the user's.
func TestGoInstall(t *testing.T) {
	s := slowShell(t)
	page, err := os.ReadFile("../docs/installing.md")
	check(t, err)
	commands := regexp.MustCompile("(?s)```sh\n(GOPRIVATE=.*?)```").FindSubmatch(page)
	if commands == nil {
		t.Fatal("docs/installing.md has no go install")
	}
	s.expect(t, `git clone -q "$CLONE" ../clone; go -C ../clone mod download
		export GOPROXY="file://$(go env GOMODCACHE)/cache/download" GONOSUMDB='*' GOMODCACHE="$PWD/../modules" GOFLAGS=-modcacherw GOBIN="$PREFIX"
		unset CGO_ENABLED; cd ../clone; `+string(commands[1]))
	s.expect(t, `rm -rf ../clone; "$PREFIX/lungo" -jar host.jar`, `^main on lungo`)
}
