package kubectl

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/rolldrill/rolldrill/engine/internal/sim"
)

// slowFiles stands for work that ignores the context. It waits until it is closed.
type slowFiles chan struct{}

func (f slowFiles) ReadFile(string) ([]byte, error) {
	<-f
	return []byte("{apiVersion: v1, kind: Namespace, metadata: {name: shop}}"), nil
}

func (slowFiles) Below(string) []string { return nil }

func (slowFiles) WriteFile(string, []byte) error { return errors.ErrUnsupported }

// countingCluster counts its requests, and answers none.
type countingCluster struct {
	Cluster
	requests int
}

func (*countingCluster) Changes() []sim.Change { return nil }

func (c *countingCluster) RoundTrip(*http.Request) (*http.Response, error) {
	c.requests++
	return nil, errors.ErrUnsupported
}

func TestAnInterruptedCommandReturnsAtOnceAndHasNoLaterEffect(t *testing.T) {
	for _, c := range []struct {
		flag      string
		interrupt bool
		requests  int
		output    string
	}{
		{"--dry-run=none", false, 1, ""},
		{"--dry-run=none", true, 0, ""},
		{"--dry-run=client", false, 0, "namespace/shop created (dry run)\n"},
		{"--dry-run=client", true, 0, ""},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			cluster, files, out, result := &countingCluster{}, make(slowFiles), &strings.Builder{}, make(chan error, 1)
			go func() {
				_, err := New(cluster).RunTyped(ctx, []string{"create", "-f", "shop.yaml", c.flag}, Env{Out: out, Err: out, Files: files})
				result <- err
			}()
			synctest.Wait()
			if c.interrupt {
				cancel()
				if err := <-result; !errors.Is(err, context.Canceled) {
					t.Errorf("%+v: the error is %v", c, err)
				}
			}
			close(files)
			synctest.Wait()
			if cluster.requests != c.requests || out.String() != c.output {
				t.Errorf("%+v: there were %d requests, and the output %q", c, cluster.requests, out)
			}
		})
	}
}
