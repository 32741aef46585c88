package kind

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/pod-security-admission/api"

	"github.com/rolldrill/rolldrill/engine"
	"github.com/rolldrill/rolldrill/engine/workload"
	"github.com/rolldrill/rolldrill/grader/live/internal/quiescence"
	"github.com/rolldrill/rolldrill/grader/live/internal/sandbox"
	"github.com/rolldrill/rolldrill/grader/live/internal/standin"
)

// A longer grace period, in seconds, or a longer start-up is shortened by steering.
const (
	longestGracePeriod = 60
	longestStartUp     = time.Minute
)

var measured = []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory}

// amounts holds thousandths of each measured resource.
type amounts map[corev1.ResourceName]int64

// room is what the cluster's own pods leave free on the fullest node.
type room struct {
	pods int
	free amounts
}

func (c *Cluster) measureRoom(ctx context.Context) error {
	pods, err := c.api.Client.CoreV1().Pods("").List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	c.room.free = amounts{}
	for i, name := range c.Nodes {
		node, err := c.api.Client.CoreV1().Nodes().Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		free := node.Status.Allocatable
		places := int(free.Pods().Value())
		for _, pod := range pods.Items {
			if pod.Spec.NodeName == name && !strings.HasPrefix(pod.Namespace, namePrefix) && pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed {
				places--
				for resource, amount := range resourcehelper.PodRequests(&pod, resourcehelper.PodResourcesOptions{}) {
					left := free[resource]
					left.Sub(amount)
					free[resource] = left
				}
			}
		}
		if i == 0 || places < c.room.pods {
			c.room.pods = places
		}
		for _, resource := range measured {
			if left := free[resource]; i == 0 || left.MilliValue() < c.room.free[resource] {
				c.room.free[resource] = left.MilliValue()
			}
		}
	}
	return nil
}

// needs is what a scenario takes of a cluster. It is read from the engine's
// run, which decides only where and whether the scenario is played.
type needs struct {
	nodes, pods                    int
	changesNodes, hostPorts, quota bool
	nodePorts, claims, podSecurity bool
	// exactResources says that a LimitRange or a memory limit judges the amounts, so that they cannot be scaled.
	exactResources bool
	// service gets the requests, if there are any.
	service *corev1.Service
	// steering says that something in it cannot be left to the kubelet, whatever is asked.
	steering bool
	// peak is the most that its pods request at once, and every request is a multiple of grain.
	peak, grain amounts
	timer       time.Duration
	refusal     error
}

func needsOf(scenario *engine.Scenario, run *engine.Run) needs {
	n := needs{nodes: 1, peak: amounts{}, grain: amounts{}, service: trafficTarget(scenario.Traffic, run)}
	for _, image := range scenario.Images {
		n.exactResources = n.exactResources || image.Memory != ""
	}
	if scenario.Nodes != nil {
		n.nodes = max(scenario.Nodes.Count, 1)
	}
	pods, requested := 0, amounts{}
	for _, step := range run.Steps {
		for _, change := range step.Changes {
			n.note(change)
			n.steering = n.steering || needsSteering(scenario, change)
			pod, isPod := change.Object().(*corev1.Pod)
			if !isPod || change.Old != nil && change.New != nil {
				continue
			}
			sign := 1
			if change.New == nil {
				sign = -1
			}
			pods += sign
			n.pods = max(n.pods, pods)
			for name, amount := range resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{}) {
				requested[name] += int64(sign) * amount.MilliValue()
				n.peak[name] = max(n.peak[name], requested[name])
			}
		}
	}
	return n
}

// needsSteering reports whether a change shows a crash that is timed, a grace period that is too
// long to wait for, or a new image in a running pod, whose probes could not be changed with it.
func needsSteering(scenario *engine.Scenario, change engine.Change) bool {
	pod, isPod := change.New.(*corev1.Pod)
	if !isPod {
		return false
	}
	translator := standin.Translator{Images: scenario.Images}
	if grace := pod.DeletionGracePeriodSeconds; grace != nil && *grace > longestGracePeriod && translator.ExitsSlowly(&pod.Spec) {
		return true
	}
	if old, existed := change.Old.(*corev1.Pod); existed {
		return !slices.EqualFunc(old.Spec.Containers, pod.Spec.Containers, func(a, b corev1.Container) bool { return a.Image == b.Image })
	}
	return slices.ContainsFunc(standin.Containers(&pod.Spec), func(c corev1.Container) bool {
		plan := translator.PlanOf(&c)
		return plan.CrashAfter > 0 || !plan.Raced && plan.ReadyAfter > longestStartUp
	})
}

// ChangesNode reports whether a change is an update of a node, such as a cordon.
func ChangesNode(change engine.Change) bool {
	_, isNode := change.New.(*corev1.Node)
	return isNode && change.Old != nil
}

func (n *needs) note(change engine.Change) {
	n.changesNodes = n.changesNodes || ChangesNode(change)
	switch obj := change.New.(type) {
	case *corev1.Namespace:
		n.podSecurity = n.podSecurity || obj.Labels[api.EnforceLevelLabel] != ""
	case *corev1.LimitRange:
		n.exactResources = true
	case *corev1.ResourceQuota:
		for name := range obj.Spec.Hard {
			n.quota = n.quota || strings.HasSuffix(string(name), "cpu") || strings.HasSuffix(string(name), "memory")
		}
	case *corev1.Service:
		n.nodePorts = n.nodePorts || obj.Spec.Type == corev1.ServiceTypeNodePort
	case *corev1.Pod:
		n.noteSpec(&obj.Spec, 0)
	case *appsv1.ReplicaSet:
		n.noteSpec(&obj.Spec.Template.Spec, quiescence.MinReady(obj))
	}
	if w, is := workload.Of(change.New); is {
		n.noteSpec(&w.Template().Spec, w.MinReady())
	}
	n.claims = n.claims || len(standin.ClaimsIn(change.New)) > 0
	_, isClaim := change.New.(*corev1.PersistentVolumeClaim)
	if change.New != nil && (standin.Translates(change.New) || isClaim && change.Old == nil) && n.refusal == nil {
		n.refusal = standin.Check(change.New)
	}
}

func (n *needs) noteSpec(spec *corev1.PodSpec, minReady time.Duration) {
	n.timer = max(n.timer, minReady)
	for _, c := range standin.Containers(spec) {
		n.hostPorts = n.hostPorts || slices.ContainsFunc(c.Ports, func(port corev1.ContainerPort) bool { return port.HostPort != 0 })
		for name, amount := range standin.Requests(c.Resources) {
			n.grain[name] = gcd(n.grain[name], amount.MilliValue())
		}
	}
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func cannot(format string, args ...any) error { return engine.Refusal(fmt.Sprintf(format, args...)) }

// Check returns an engine.Refusal if the cluster cannot show a scenario; rehearsal is its run in the engine.
func (c *Cluster) Check(scenario *engine.Scenario, rehearsal *engine.Run) error {
	n := needsOf(scenario, rehearsal)
	units, unscalable := c.room.units(scenario, n)
	translator := c.translator(scenario, n, units)
	why, err := unreproducible(translator, scenario, rehearsal)
	if why == "" && scenario.Traffic != nil {
		why = unsendable(translator, scenario, rehearsal, n)
	}
	switch {
	case err != nil:
		return err
	case why != "":
		return engine.Refusal(why)
	case n.refusal != nil:
		return n.refusal
	case n.claims && n.nodes > 1:
		return cannot("it claims a volume on several nodes, and kind's volumes are folders that cannot be attached to another node")
	case n.claims && !c.Own:
		return sandbox.ErrNoClaims
	case n.nodes > len(c.Nodes):
		return cannot("it needs %d nodes, and the cluster has %d that run pods: make one with rolldrill cluster up --nodes %[1]d", n.nodes, len(c.Nodes))
	case n.changesNodes && !c.Own:
		return cannot("it changes nodes, which is done only on the trainer's own cluster (rolldrill cluster up)")
	case n.pods > c.room.pods:
		return cannot("it needs %d pods at once, and a node has room for %d", n.pods, c.room.pods)
	case scenario.Nodes != nil && scenario.Nodes.Pods > 0:
		return cannot("it sets how many pods a node holds, which a running kubelet cannot change")
	case n.timer > quiescence.LongestTimer:
		return cannot("its minReadySeconds of %v cannot be shortened, and the limit is %v", n.timer, quiescence.LongestTimer)
	}
	return unscalable
}

// translator returns one that knows no nodes yet, and does not steer.
func (c *Cluster) translator(scenario *engine.Scenario, n needs, units standin.Units) *standin.Translator {
	t := &standin.Translator{Helper: c.helper, Server: c.server, Images: scenario.Images, Nodes: map[string]string{}, Units: units, PodSecurity: n.podSecurity}
	if n.service != nil {
		t.TrafficPort = &n.service.Spec.Ports[0].TargetPort
	}
	return t
}

// units scales requests so that exactly as many fit on a real node as on one of
// the scenario's. It returns nil if neither a capacity nor a quota counts them.
func (r room) units(scenario *engine.Scenario, n needs) (standin.Units, error) {
	capacities := map[corev1.ResourceName]string{}
	if nodes := scenario.Nodes; nodes != nil {
		capacities[corev1.ResourceCPU], capacities[corev1.ResourceMemory] = nodes.CPU, nodes.Memory
	}
	units, counted := standin.Units{}, n.quota || n.exactResources
	for _, name := range measured {
		counted = counted || capacities[name] != "" && n.grain[name] > 0
	}
	if !counted {
		return nil, nil
	}
	for _, name := range measured {
		grain, free := n.grain[name], r.free[name]
		capacity, err := resource.ParseQuantity(capacities[name])
		limited := err == nil
		if grain == 0 || !limited && (2*n.peak[name] <= free || n.exactResources && n.peak[name] <= free) {
			continue
		}
		if n.exactResources {
			return nil, cannot("its %s requests would have to be scaled to a real node, and a LimitRange or a memory limit needs them as they are", name)
		}
		fit := 2 * n.peak[name] / grain // ample, should the cluster run more pods than the engine
		if limited {
			fit = capacity.MilliValue() / grain
		}
		size := free + 1000
		if fit > 0 {
			size = free / fit
		}
		if name == corev1.ResourceMemory {
			size -= size % 1000 // whole bytes
		}
		if size <= 0 || limited && (fit+1)*size <= free {
			return nil, cannot("its %s requests cannot be scaled so that the same number of pods fit on a real node", name)
		}
		units[name] = standin.Unit{Scenario: grain, Cluster: size}
	}
	return units, nil
}
