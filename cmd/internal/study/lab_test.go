package study_test

import (
	"strings"
	"testing"

	"github.com/rolldrill/rolldrill/cmd/internal/study/lab"
	"github.com/rolldrill/rolldrill/engine"
)

func TestRewindAndResetUndoTheClusterAndTheFiles(t *testing.T) {
	ctx := t.Context()
	a, err := lab.Sandbox(ctx, &engine.Scenario{Files: map[string]string{"note.txt": "first"}})
	if err != nil {
		t.Fatal(err)
	}
	run := func(command string) string {
		step, err := a.Bench.Step(ctx, command)
		if err != nil {
			t.Fatal(err)
		}
		a.Note(command, false)
		return step.Output
	}
	if run("kubectl get pods"); a.Changed() {
		t.Error("reading counts as a change")
	}
	run("kubectl create deployment web --image=web:v1")
	a.Files = map[string]string{"note.txt": "second"}
	run("kubectl delete deployment web")
	run("kubectl get pods")
	line, err := a.Rewind(ctx)
	if err != nil || line != "kubectl delete deployment web" || a.ChangedFiles() || !strings.Contains(run("kubectl get deployments"), "web") {
		t.Errorf("rewind undid %q (%v), and left %v", line, err, a.Files)
	}
	if replay, err := a.Replay(ctx); err != nil || len(replay.Run.Steps) != replay.FirstStep+1 {
		t.Errorf("the replay does not have the one command that is left (%v)", err)
	}
	if err := a.Reset(ctx); err != nil || a.Changed() {
		t.Errorf("reset leaves a change (%v)", err)
	}
	if line, err := a.Rewind(ctx); line != "" || err != nil {
		t.Errorf("after a reset, rewind undid %q (%v)", line, err)
	}
}
