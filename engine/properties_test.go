package engine_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"

	"github.com/rolldrill/rolldrill/engine"
)

func TestMain(m *testing.M) {
	// The command line may still choose another seed, or more checks.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "60", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	debug.SetGCPercent(400) // kubectl makes much garbage beside a small heap
	os.Exit(m.Run())
}

// rollout is a Deployment, and the images that it is given in turn.
type rollout struct {
	replicas, minReady int
	surge, unavailable string
	images             []string
}

func (r rollout) scenario() *engine.Scenario {
	s := &engine.Scenario{Images: map[string]engine.Image{}, Steps: []string{"kubectl apply -f web.yaml"}}
	for _, behaviour := range []engine.Behaviour{engine.NeverReady, engine.BadImage, engine.Crash, engine.SlowExit} {
		s.Images["web:"+string(behaviour)] = engine.Image{Behaviour: behaviour}
	}
	s.Files = map[string]string{"web.yaml": fmt.Sprintf(`
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: %d
  minReadySeconds: %d
  strategy: {rollingUpdate: {maxSurge: %s, maxUnavailable: %s}}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "web:v1", readinessProbe: {tcpSocket: {port: 80}}}]}
`, r.replicas, r.minReady, r.surge, r.unavailable)}
	for _, image := range r.images {
		s.Steps = append(s.Steps, "kubectl set image deployment/web app=web:"+image)
	}
	return s
}

// bounds works the cap and the floor out apart from the engine.
func (r rollout) bounds() (limit, floor int) {
	pods := func(amount string, rounding int) int {
		digits, isPercent := strings.CutSuffix(amount, "%")
		n, _ := strconv.Atoi(digits)
		if isPercent {
			return (n*r.replicas + rounding) / 100
		}
		return n
	}
	surge, unavailable := pods(r.surge, 99), pods(r.unavailable, 0)
	if surge == 0 && unavailable == 0 {
		unavailable = 1
	}
	return r.replicas + surge, r.replicas - unavailable
}

func drawRollout(t *rapid.T) rollout {
	amount := rapid.OneOf(
		rapid.Map(rapid.IntRange(0, 6), strconv.Itoa),
		rapid.Map(rapid.IntRange(1, 100), func(n int) string { return fmt.Sprint(n, "%") }))
	r := rollout{
		replicas: rapid.IntRange(1, 14).Draw(t, "replicas"), minReady: rapid.IntRange(0, 5).Draw(t, "minReady"),
		surge:  amount.Draw(t, "surge"),
		images: rapid.SliceOfN(rapid.SampledFrom([]string{"v1", "v2", "never-ready", "bad-image", "crash", "slow-exit"}), 1, 4).Draw(t, "images"),
	}
	r.unavailable = amount.Filter(func(text string) bool { return text != "0" || r.surge != "0" }).Draw(t, "unavailable")
	return r
}

func drawOptions(t *rapid.T) engine.Options {
	millis := func(most int, name string) time.Duration {
		return time.Duration(rapid.IntRange(0, most).Draw(t, name)) * time.Millisecond
	}
	return engine.Options{Seed: rapid.Uint64().Draw(t, "seed"), Timing: engine.Timing{
		Start: millis(3000, "start"), Exit: millis(3000, "exit"), Jitter: millis(2000, "jitter"), Together: rapid.Bool().Draw(t, "together"),
	}}
}

func playDrawn(t *rapid.T, r rollout, options engine.Options) *engine.Run {
	run, err := engine.Play(t.Context(), r.scenario(), options)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func TestCapAndFloorHold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := drawRollout(t)
		run := playDrawn(t, r, drawOptions(t))
		limit, floor := r.bounds()
		var state engine.State
		state.Apply(run.Steps[0].Changes...)
		for _, step := range run.Steps[1:] {
			for _, change := range step.Changes {
				state.Apply(change)
				total, serving := 0, 0
				for _, rs := range engine.All[*appsv1.ReplicaSet](&state) {
					total += int(*rs.Spec.Replicas)
				}
				for _, pod := range engine.All[*corev1.Pod](&state) {
					if pod.DeletionTimestamp == nil && engine.PodReady(pod) {
						serving++
					}
				}
				if total > limit || serving < floor {
					t.Fatalf("after %q: %d pods with a cap of %d, and %d serving with a floor of %d", step.Command, total, limit, serving, floor)
				}
				if resize, is := engine.ResizeIn(change); is {
					move := fmt.Sprintf(": add %d ", resize.To-resize.From)
					if resize.To < resize.From {
						move = fmt.Sprintf(": remove %d ", resize.From-resize.To)
					}
					if !strings.Contains(resize.Reason, move) {
						t.Fatalf("the reason %q does not give its resize from %d to %d", resize.Reason, resize.From, resize.To)
					}
				}
			}
		}
	})
}

func TestHealthyRolloutsFinish(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, options := drawRollout(t), drawOptions(t)
		r.images = append(r.images, "good")
		options.Timing.StatusLag = time.Duration(rapid.IntRange(0, 500).Draw(t, "lag")) * time.Millisecond
		var state engine.State
		for _, step := range playDrawn(t, r, options).Steps {
			state.Apply(step.Changes...)
		}
		good := 0
		for _, pod := range engine.All[*corev1.Pod](&state) {
			if pod.DeletionTimestamp != nil {
				continue
			}
			if good++; pod.Spec.Containers[0].Image != "web:good" || !engine.PodReady(pod) {
				t.Fatalf("%s is left %s on %s", pod.Name, engine.PodStatus(pod), pod.Spec.Containers[0].Image)
			}
		}
		if available := engine.All[*appsv1.Deployment](&state)[0].Status.AvailableReplicas; good != r.replicas || int(available) != good {
			t.Fatalf("%d pods and %d available, want %d", good, available, r.replicas)
		}
	})
}

func TestSameSeedSameBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, options := drawRollout(t), drawOptions(t)
		var first, second, other bytes.Buffer
		for _, text := range []*bytes.Buffer{&first, &second, &other} {
			if text == &other {
				options.Seed++
			}
			if err := playDrawn(t, r, options).WriteJSON(text); err != nil {
				t.Fatal(err)
			}
		}
		if !bytes.Equal(first.Bytes(), second.Bytes()) || bytes.Equal(first.Bytes(), other.Bytes()) {
			t.Fatal("the JSON does not follow the seed")
		}
	})
}

func TestFinishedRunsAreFreed(t *testing.T) {
	scenario := rollout{replicas: 20, surge: "1", unavailable: "1", images: []string{"v2"}}.scenario()
	scenario.Steps = append(scenario.Steps, "kubectl get pods -w", "kubectl config set-context --current -n a", "kubectl --context=rolldrill get ns")
	liveAfter := func(runs int) int64 {
		for range runs {
			if _, err := engine.Play(t.Context(), scenario, engine.Options{}); err != nil {
				t.Fatal(err)
			}
		}
		runtime.GC()
		runtime.GC() // the first leaves pools
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := liveAfter(1)
	if kept := (liveAfter(20) - before) / 20; kept > 30<<10 {
		t.Errorf("each run leaves %d bytes behind", kept)
	}
}
