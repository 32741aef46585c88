package kind

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/rolldrill/rolldrill/engine"
)

func rehearse(t *testing.T, text string) (*engine.Scenario, *engine.Run) {
	t.Helper()
	scenario, err := engine.ParseScenario("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	run, err := engine.Play(t.Context(), scenario, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return scenario, run
}

var twoCPUs = room{pods: 100, free: amounts{corev1.ResourceCPU: 2000, corev1.ResourceMemory: 8 << 40}}

func TestCheck(t *testing.T) {
	const claim = `
files:
  claim.yaml: "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c}, spec: {accessModes: [%s], resources: {requests: {storage: 1Gi}}}}"
steps: [kubectl apply -f claim.yaml]`
	for _, test := range []struct {
		own        bool
		text, want string
	}{
		{false, "nodes: {count: 5}\nsteps: [kubectl get pods]", "cluster up --nodes 5"},
		{false, fmt.Sprintf(claim, "ReadWriteOnce"), "only on the trainer's own cluster"},
		{true, fmt.Sprintf(claim, "ReadWriteOnce"), "<nil>"},
		{true, fmt.Sprintf(claim, "ReadWriteMany"), "a shared, a block or an existing volume"},
		{false, "images: {j: completes}\nsteps: [kubectl create job j --image=j]", "<nil>"},
		{false, "images: {j: {behaviour: completes, startup: 1h}}\nsteps: [kubectl create job j --image=j]", "cannot be shortened"},
		{false, "steps: [kubectl run p --image=busybox -- sleep 60]", "<nil>"},
		{false, "steps: [kubectl run top --image=web, kubectl label pod top debug=true, kubectl -n debug get pods]", "<nil>"},
		{false, "steps: [kubectl -n default exec web -- ls]", "it uses exec"},
		{false, "steps: [kubectl --namespace=default top pods]", "it uses top"},
		{false, "steps: [kubectl -ndefault debug web]", "it uses debug"},
	} {
		c := &Cluster{Target: Target{Own: test.own}, Nodes: []string{"worker"}, room: twoCPUs}
		if got := fmt.Sprint(c.Check(rehearse(t, test.text))); !strings.Contains(got, test.want) {
			t.Errorf("%s\ngot %s, want %s", test.text, got, test.want)
		}
	}
}

func TestAsManyPodsFitOnARealNode(t *testing.T) {
	scenario, run := rehearse(t, `
nodes: {cpu: 7}
steps:
- kubectl create deployment web --image=web:v1 --replicas=5
- kubectl set resources deployment/web --requests=cpu=2`)
	units, err := twoCPUs.units(scenario, needsOf(scenario, run))
	if unit := units[corev1.ResourceCPU]; err != nil || unit.Scenario != 2000 || 2000/unit.Cluster != 3 {
		t.Errorf("got %+v, %v", units, err)
	}
}

func TestOnlyWhatTheKubeletCannotDoIsSteered(t *testing.T) {
	for image, want := range map[string]bool{"slow-exit": false, "crash": false, "{startup: 20s}": false, "{crashAfter: 20s}": true} {
		if got := needsOf(rehearse(t, "images: {web: "+image+"}\nsteps: [kubectl run web --image=web, kubectl delete pod web]")).steering; got != want {
			t.Errorf("%s: got %v", image, got)
		}
	}
}
