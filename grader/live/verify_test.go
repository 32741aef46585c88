package live

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rolldrill/rolldrill/content"
	"github.com/rolldrill/rolldrill/engine"
	"github.com/rolldrill/rolldrill/exercises"
)

// realContext names the kind cluster that the tests in this file use in place of the fake.
var realContext = os.Getenv("ROLLDRILL_TEST_CONTEXT")

func TestMain(m *testing.M) {
	// These tests mostly wait, so more of them can run than there are cores. The command line may still choose.
	if err := flag.Set("test.parallel", "6"); err != nil {
		panic(err)
	}
	m.Run()
}

func connected(t *testing.T, options Options) *Cluster {
	t.Helper()
	cluster, err := Connect(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	if options.Context == "" || options.Context != realContext {
		cluster.kind.Pace.Speed = fakeSpeed
	}
	t.Cleanup(func() { _ = cluster.Close() }) // tests of cleaning up close it themselves
	return cluster
}

func anyCluster(t *testing.T) *Cluster {
	t.Helper()
	if realContext != "" {
		return connected(t, Options{Context: realContext})
	}
	return connected(t, Options{Own: newFake(t, fakeOptions{nodes: engine.Nodes{Pods: 110}}).own})
}

// variantOf returns seed 0 of a built-in exercise, or of one in testdata.
func variantOf(t *testing.T, id string) *exercises.Variant {
	t.Helper()
	pack, err := exercises.Load(content.Exercises(), "content", nil)
	if text, missing := os.ReadFile("testdata/" + id + ".yaml"); err == nil && missing == nil {
		pack, err = exercises.Load(fstest.MapFS{"pack.yaml": {Data: []byte("version: 1\nname: test")}, id + ".yaml": {Data: text}}, "testdata", pack)
	}
	if err != nil {
		t.Fatal(err)
	}
	exercise, err := pack.Get(id)
	if err != nil {
		t.Fatal(err)
	}
	variant, err := exercise.Variant(0)
	if err != nil {
		t.Fatal(err)
	}
	return variant
}

func scenarioOf(t *testing.T, text string) *engine.Scenario {
	t.Helper()
	scenario, err := engine.ParseScenario("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return scenario
}

// sides writes a result's comparisons as ID=ENGINE/CLUSTER.
func sides(result Result) string {
	var each []string
	for _, c := range result.Comparisons {
		each = append(each, fmt.Sprintf("%s=%s/%s", c.ID, c.Engine, c.Cluster))
	}
	return strings.Join(each, " ")
}

func TestExercises(t *testing.T) {
	t.Parallel()
	cluster := anyCluster(t)
	for _, test := range []struct {
		name, id string
		settings map[string]string
		status   Status
		// want is the comparisons, or a part of the reason.
		want string
	}{
		{"keys", "broken-readiness", nil, Match, "old=3/3 new=2/2 rollback=no/no"},
		{"a wrong key", "wrong-key", nil, Mismatch, "pods=1/1 simulated=yes/no"},
		{"a run with no answer", "no-answer", nil, Mismatch, "this set-up step fails"},
		{"a lab's solution", "small-lab", nil, Match, "check-1=met/met"},
		{"a design's example", "small-design", nil, Match, "check-1=met/met"},
		{"a learner's design", "small-design", map[string]string{"spare": "2"}, Match, "check-1=not met/not met"},
		{"refused settings", "small-design", map[string]string{"spare": "0"}, Match, "accepted=no/no"},
		{"a key that is read from Events", "from-events", nil, Skipped, "depends on Events"},
		{"a newer release", "from-the-future", nil, Skipped, "needs Kubernetes 1.99 or later"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			result, err := cluster.Verify(t.Context(), variantOf(t, test.id), test.settings, nil)
			if err != nil || result.Status != test.status || result.Unfinished || sides(result) != test.want && !strings.Contains(result.Reason, test.want) {
				t.Errorf("got %+v, %v; want %s with %s", result, err, test.status, test.want)
			}
		})
	}
}

func TestAClusterThatBehavesOtherwiseIsAMismatch(t *testing.T) {
	t.Parallel()
	cluster := connected(t, Options{Own: newFake(t, fakeOptions{lenient: true}).own})
	result, err := cluster.Verify(t.Context(), variantOf(t, "broken-readiness"), nil, nil)
	if want := "old=3/0 new=2/4 rollback=no/no"; err != nil || result.Status != Mismatch || sides(result) != want {
		t.Errorf("got %+v, %v; want a mismatch with %s", result, err, want)
	}
}

// Each scenario in testdata/scenarios ends with steps that test kubectl's output, and must exit with 0.
func TestScenarios(t *testing.T) {
	t.Parallel()
	cluster := anyCluster(t)
	files, err := os.ReadDir("testdata/scenarios")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		t.Run(file.Name(), func(t *testing.T) {
			if strings.HasPrefix(file.Name(), "real-") && realContext == "" {
				t.Skip("it needs a kubelet: set ROLLDRILL_TEST_CONTEXT")
			}
			t.Parallel()
			text, err := os.ReadFile("testdata/scenarios/" + file.Name())
			if err != nil {
				t.Fatal(err)
			}
			scenario, last := scenarioOf(t, string(text)), 0
			result, err := cluster.VerifyScenario(t.Context(), scenario, func(p Progress) { last = p.Step })
			failed := slices.DeleteFunc(slices.Clone(result.Comparisons), func(c Comparison) bool {
				return c.Agrees() && (c.ID != "exit code" || c.Cluster == "0")
			})
			if err != nil || result.Status != Match || len(failed) > 0 || last < 2 {
				t.Errorf("got %s %s, %v, with progress up to step %d and %+v", result.Status, result.Reason, err, last, failed)
			}
		})
	}
}

func TestWhatCannotBeShownIsSkipped(t *testing.T) {
	t.Parallel()
	cluster := anyCluster(t)
	const served = "steps: [kubectl create deployment web --image=web:v1, kubectl expose deployment web --port=80]"
	pod := func(spec string) string {
		return fmt.Sprintf(`steps: ['kubectl run p --image=web:v1 --override-type=strategic --overrides=''{"spec":%s}''']`, spec)
	}
	for want, text := range map[string]string{
		"it needs 50 nodes":               "nodes: {count: 50}\nsteps: [kubectl get pods]",
		"it needs 111 pods at once":       "steps: [kubectl create deployment web --image=web:v1 --replicas=111]",
		"how many pods a node holds":      "nodes: {pods: 3}\nsteps: [kubectl get pods]",
		"the namespace kube-system":       "steps: [kubectl delete pods --all -n kube-system]",
		"privileged containers":           pod(`{"containers":[{"name":"p","securityContext":{"privileged":true}}]}`),
		"host paths":                      pod(`{"volumes":[{"name":"v","hostPath":{"path":"/data"}}]}`),
		"node's network or processes":     pod(`{"hostNetwork":true}`),
		"another scheduler":               pod(`{"schedulerName":"other"}`),
		"the kind CronJob":                "steps: [kubectl create cronjob j --image=web:v1 --schedule=@daily]",
		"the kind PriorityClass":          "steps: [kubectl create priorityclass high --value=9]",
		"the kind StorageClass":           "steps: [kubectl delete storageclass standard]",
		"the kind ClusterRoleBinding":     "steps: [kubectl create clusterrolebinding b --clusterrole=admin --user=u]",
		"the cluster's persistentvolumes": "steps: [kubectl get pv]",
		"has a command":                   "steps: [kubectl run p --image=busybox -- wget example]",
		"its requests take 5s":            "traffic: {service: web, perSecond: 1, takes: 5s}\n" + served,
		"answers with errors":             "traffic: {service: web, perSecond: 1}\nimages: {web:v1: {errors: 5%}}\n" + served,
		"can get the requests of web:v1":  "traffic: {service: web, perSecond: 1}\nimages: {web:v1: slow-exit}\n" + served,
	} {
		result, err := cluster.VerifyScenario(t.Context(), scenarioOf(t, text), nil)
		if err != nil || result.Status != Skipped || result.Unfinished || !strings.Contains(result.Reason, want) {
			t.Errorf("got %+v, %v; want a skip for %q", result, err, want)
		}
	}
}

func TestGetAllListsTheKindsThatAreNotPlayed(t *testing.T) {
	t.Parallel()
	result, err := anyCluster(t).VerifyScenario(t.Context(), scenarioOf(t, "steps: ['kubectl get all,ingresses']"), nil)
	if err != nil || result.Status != Match {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestRunsThatDifferAreTold(t *testing.T) {
	play := func(images string) *engine.Run {
		run, err := engine.Play(t.Context(), scenarioOf(t, images+`
steps:
- kubectl create deployment web --image=web:v1 --replicas=2
- kubectl expose deployment web --port=80 && kubectl rollout status deployment/web --timeout=5s`), engine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return run
	}
	var differing []string
	for _, c := range compareRuns(play(""), play("images: {web:v1: bad-image}")) {
		if !c.Agrees() && c.Step == 2 {
			differing = append(differing, c.ID)
		}
	}
	if want := []string{"exit code", "deployment/web", "pods of web:v1", "replicaset/web revision 1", "service/web"}; !slices.Equal(differing, want) {
		t.Errorf("got %q, want %q", differing, want)
	}
}
