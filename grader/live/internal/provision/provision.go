// Package provision makes and deletes a kind cluster in Docker or Podman.
package provision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"sigs.k8s.io/kind/pkg/cluster"
	"sigs.k8s.io/kind/pkg/exec"
)

const (
	// silence is how long a container runtime may take to answer.
	silence = 8 * time.Second
)

// Cluster is a kind cluster's place in a container runtime.
type Cluster struct {
	Exists bool

	name, kubeconfig string
	// runtime names the program that holds the nodes, such as docker.
	runtime  string
	provider *cluster.Provider
}

// Find asks the container runtime whether it has a cluster. say, which may be nil, hears kind's progress.
func Find(ctx context.Context, name, kubeconfig string, say func(string)) (*Cluster, error) {
	c := &Cluster{name: name, kubeconfig: kubeconfig}
	asking, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	select {
	case err := <-inBackground(func() error { return c.find(say) }):
		return c, err
	case <-asking.Done():
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("no reply from Docker or Podman in %v: restart it", silence))
	}
}

// inBackground is for kind's calls, which take no context.
func inBackground(call func() error) <-chan error {
	done := make(chan error, 1)
	go func() { done <- call() }()
	return done
}

// stackFrame matches a part of the stack trace that kubeadm prints after its error.
var stackFrame = regexp.MustCompile(`(?m)^\S+\n\t\S+:\d+\n?`)

// details returns an error with the end of what the command behind it printed.
func details(err error) string {
	const enough = 8
	failed := exec.RunErrorForError(err)
	if failed == nil || len(failed.Output) == 0 {
		return err.Error()
	}
	step, _, _ := strings.Cut(err.Error(), `: command "`)
	lines := strings.Split(strings.TrimSpace(stackFrame.ReplaceAllString(string(failed.Output), "")), "\n")
	return step + ":\n" + strings.Join(lines[max(0, len(lines)-enough):], "\n")
}

// Create makes the cluster. It leaves nothing if it fails or ctx ends.
func (c *Cluster) Create(ctx context.Context, config Config) error {
	if err := c.remember(); err != nil {
		return err
	}
	options := []cluster.CreateOption{cluster.CreateWithKubeconfigPath(c.kubeconfig), cluster.CreateWithNodeImage(config.image), config.option()}
	done := inBackground(func() error { return c.provider.Create(c.name, options...) })
	select {
	case err := <-done:
		if err == nil {
			return nil
		}
		if ctx.Err() == nil {
			return fmt.Errorf("kind could not make the cluster: check the network and any --image or --config, or try fewer --nodes\n%s", details(err))
		}
	case <-ctx.Done():
		_ = c.Delete() // taking the nodes away is the only way to stop kind; it is done again below
		select {
		case <-done:
		case <-time.After(silence):
		}
	}
	return errors.Join(ctx.Err(), c.Delete())
}

// Export writes the kubeconfig of a cluster that exists.
func (c *Cluster) Export() error {
	if err := c.provider.ExportKubeConfig(c.name, c.kubeconfig, false); err != nil {
		return fmt.Errorf("the cluster exists, but is not running: make it anew with rolldrill cluster down and rolldrill cluster up\n%s", details(err))
	}
	return c.remember()
}

// Delete removes the cluster's nodes.
func (c *Cluster) Delete() error {
	if err := c.provider.Delete(c.name, c.kubeconfig); err != nil {
		return fmt.Errorf("kind could not delete the cluster %s: try rolldrill cluster down again\n%s", c.name, details(err))
	}
	return nil
}
