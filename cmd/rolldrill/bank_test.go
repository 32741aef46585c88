package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/rolldrill/rolldrill/cmd/internal/cli"
	"github.com/rolldrill/rolldrill/cmd/internal/terminal/term"
)

func run(input string, args ...string) (exitCode int, output string) {
	var printed bytes.Buffer
	return cli.Main(args, strings.NewReader(input), &printed, &printed), printed.String()
}

func runJSON[T any](t *testing.T, args ...string) (value T) {
	t.Helper()
	_, output := run("", append(args, "-o", "json")...)
	if err := json.Unmarshal([]byte(output), &value); err != nil {
		t.Fatalf("%v printed %q: %v", args, output, err)
	}
	return value
}

// TestEverySolutionPassesAsTyped does what a script would: it types what show
// gives into the quiz, or into the lab's shell, where the cluster does not wait.
func TestEverySolutionPassesAsTyped(t *testing.T) {
	if _, err := exec.LookPath("grep"); err != nil {
		t.Skip("some solutions use grep")
	}
	t.Setenv("COLUMNS", "80")
	for i, e := range runJSON[[]struct{ ID, Kind string }](t, "list") {
		t.Setenv("ROLLDRILL_HOME", t.TempDir())
		for _, seed := range []string{"0", fmt.Sprint(1 + i)} {
			shown := runJSON[struct {
				Questions []struct{ Answer string }
				Solution  []string
			}](t, "show", e.ID, "--seed", seed, "--solution")
			command, success, lines := "lab", "Solved: 100%", shown.Solution
			for _, q := range shown.Questions {
				command, success, lines = "quiz", "1 of 1 right", append(lines, q.Answer)
			}
			exitCode, output := run(strings.Join(lines, "\n"), command, e.ID, "--seed", seed)
			if exitCode != 0 || !strings.Contains(output, success) {
				t.Errorf("%s at seed %s exits with %d:\n%s", e.ID, seed, exitCode, output)
			}
			for line := range strings.Lines(output) {
				if line = strings.TrimSuffix(line, "\n"); command == "quiz" && term.Width(line) > 80 {
					t.Errorf("%s at seed %s is wider than 80 columns:\n%s", e.ID, seed, line)
				}
			}
		}
	}
}
