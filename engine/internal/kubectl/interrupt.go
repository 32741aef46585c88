package kubectl

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rolldrill/rolldrill/engine/internal/sim"
)

// RunTyped is Run for a command that the user typed. It returns as soon as ctx ends.
//
// The library ignores ctx while it decodes or prints, which takes seconds for thousands
// of pods. So it runs in a goroutine that is left to finish without the cluster and the streams.
func (k *Kubectl) RunTyped(ctx context.Context, args []string, env Env) (int, error) {
	if slices.ContainsFunc(args, mayStartEditor) {
		return k.Run(ctx, args, env) // an editor must give the terminal back first
	}
	uses := &access{ctx: ctx}
	separate := &Kubectl{cluster: guardedCluster{uses, k.cluster}, config: k.config.DeepCopy()}
	env.In, env.Out, env.Err = guardedReader{uses, env.In}, guardedWriter{uses, env.Out}, guardedWriter{uses, env.Err}

	var exitCode int
	done := make(chan error, 1)
	go func() {
		var err error
		exitCode, err = separate.Run(ctx, args, env)
		done <- err
	}()
	select {
	case err := <-done:
		k.config = separate.config
		return exitCode, err
	case <-ctx.Done():
		uses.awaitLast()
		return 1, ctx.Err()
	}
}

func mayStartEditor(arg string) bool { return strings.HasPrefix(strings.TrimPrefix(arg, "--"), "edit") }

// access lets a command use the cluster and the streams until its context ends.
type access struct {
	ctx   context.Context
	inUse sync.RWMutex
}

// awaitLast returns when the uses that began before the context ended are over.
func (a *access) awaitLast() {
	a.inUse.Lock()
	defer a.inUse.Unlock()
}

// guarded calls use, unless the context has ended.
func guarded[T any](a *access, use func() (T, error)) (zero T, _ error) {
	a.inUse.RLock()
	defer a.inUse.RUnlock()
	if err := a.ctx.Err(); err != nil {
		return zero, err
	}
	return use()
}

// guardedValue is guarded for a call that cannot fail. Once the context has ended, it returns the zero value.
func guardedValue[T any](a *access, get func() T) T {
	value, _ := guarded(a, func() (T, error) { return get(), nil })
	return value
}

type guardedReader struct {
	*access
	from io.Reader
}

func (g guardedReader) Read(p []byte) (int, error) {
	return guarded(g.access, func() (int, error) { return g.from.Read(p) })
}

type guardedWriter struct {
	*access
	to io.Writer
}

func (g guardedWriter) Write(p []byte) (int, error) {
	return guarded(g.access, func() (int, error) { return g.to.Write(p) })
}

type guardedCluster struct {
	*access
	cluster Cluster
}

func (g guardedCluster) RoundTrip(req *http.Request) (*http.Response, error) {
	return guarded(g.access, func() (*http.Response, error) { return g.cluster.RoundTrip(req) })
}

func (g guardedCluster) Advance(ctx context.Context, seen int, limit time.Time) error {
	_, err := guarded(g.access, func() (struct{}, error) { return struct{}{}, g.cluster.Advance(ctx, seen, limit) })
	return err
}

func (g guardedCluster) Now() time.Time { return guardedValue(g.access, g.cluster.Now) }

func (g guardedCluster) Changes() []sim.Change { return guardedValue(g.access, g.cluster.Changes) }

func (g guardedCluster) Expects(kind sim.TimerKind) bool {
	return guardedValue(g.access, func() bool { return g.cluster.Expects(kind) })
}
