"""The Compose file and the Kubernetes manifests, against their published schemas. Neither is run here."""

import subprocess
import sys

import kubernetes_validate
import yaml
from serving import REDIS

from shrinkage_app.server.front import DRAIN_SECONDS


def test_compose_file_is_valid_and_names_the_replicas_that_nginx_does(checkout):
    compose = checkout / "deploy/compose.yaml"
    assert subprocess.call([sys.executable, "-m", "check_jsonschema", "--builtin-schema=compose-spec", compose]) == 0
    for replica in yaml.safe_load(compose.read_text())["services"].keys() - {"nginx", "redis"}:
        assert f"server {replica}:5006" in (checkout / "deploy/nginx.conf").read_text()


def test_kubernetes_manifests_are_valid(checkout):
    manifests = list(yaml.safe_load_all((checkout / "deploy/kubernetes.yaml").read_text()))
    lab, redis = ["Deployment", "Service", "PodDisruptionBudget"], ["Deployment", "Service", "NetworkPolicy"]
    assert [manifest["kind"] for manifest in manifests] == [*lab, *redis, "Ingress"]
    for manifest in manifests:
        kubernetes_validate.validate(manifest, "1.32", strict=True)


def test_both_give_the_replicas_a_redis_that_is_run_as_in_the_tests(checkout):
    services = yaml.safe_load((checkout / "deploy/compose.yaml").read_text())["services"]
    assert services["lab-2"]["environment"]["SHRINKAGE_LAB_REDIS"] == "redis://redis:6379"
    assert services["redis"]["command"] == REDIS and "ports" not in services["redis"]

    lab, _, _, redis, service, *_ = yaml.safe_load_all((checkout / "deploy/kubernetes.yaml").read_text())
    lab, redis = (it["spec"]["template"]["spec"]["containers"][0] for it in (lab, redis))
    assert {"name": "SHRINKAGE_LAB_REDIS", "value": f"redis://{service['metadata']['name']}:6379"} in lab["env"]
    assert redis["command"] == REDIS


def test_a_pod_has_time_to_drain_and_any_ingress_controller_will_do(checkout):
    deployment, *_, ingress = yaml.safe_load_all((checkout / "deploy/kubernetes.yaml").read_text())
    pod = deployment["spec"]["template"]["spec"]
    pause = pod["containers"][0]["lifecycle"]["preStop"]["sleep"]["seconds"]
    assert pod["terminationGracePeriodSeconds"] > pause + DRAIN_SECONDS
    assert "annotations" not in ingress["metadata"] and "ingressClassName" not in ingress["spec"]
