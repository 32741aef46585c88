package main

import (
	"errors"
	"flag"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the files that cmp compares with")

// TestMain makes the test binary double as the program.
func TestMain(m *testing.M) { testscript.Main(suite{m}, map[string]func(){"rolldrill": main}) }

// suite runs only in the process of the tests, and not when this binary is started as rolldrill.
type suite struct{ *testing.M }

func (s suite) Run() int {
	debug.SetGCPercent(400) // the tests' heap soon outgrows the headroom
	return s.M.Run()
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", UpdateScripts: *update, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROLLDRILL_HOME", filepath.Join(env.WorkDir, ".rolldrill"))
			env.Setenv("TODAY", time.Now().Format("2 January 2006"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs a program and demands an exit code: exits 2 rolldrill show nothing.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM [ARG...]")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if failure, exited := errors.AsType[*exec.ExitError](err); exited {
		code = failure.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d, not %s", code, args[0])
	}
}
