"""The Compose file and the Kubernetes manifests, against their published schemas. Neither is run here."""

import subprocess
import sys

import kubernetes_validate
import yaml

from shrinkage_app.server.front import DRAIN_SECONDS


def test_compose_file_is_valid_and_names_the_replicas_that_nginx_does(checkout):
    compose = checkout / "deploy/compose.yaml"
    assert subprocess.call([sys.executable, "-m", "check_jsonschema", "--builtin-schema=compose-spec", compose]) == 0
    for replica in yaml.safe_load(compose.read_text())["services"].keys() - {"nginx"}:
        assert f"server {replica}:5006" in (checkout / "deploy/nginx.conf").read_text()


def test_kubernetes_manifests_are_valid(checkout):
    manifests = list(yaml.safe_load_all((checkout / "deploy/kubernetes.yaml").read_text()))
    assert [manifest["kind"] for manifest in manifests] == ["Deployment", "Service", "PodDisruptionBudget", "Ingress"]
    for manifest in manifests:
        kubernetes_validate.validate(manifest, "1.32", strict=True)


def test_a_pod_has_time_to_drain_and_any_ingress_controller_will_do(checkout):
    deployment, *_, ingress = yaml.safe_load_all((checkout / "deploy/kubernetes.yaml").read_text())
    pod = deployment["spec"]["template"]["spec"]
    pause = pod["containers"][0]["lifecycle"]["preStop"]["sleep"]["seconds"]
    assert pod["terminationGracePeriodSeconds"] > pause + DRAIN_SECONDS
    assert "annotations" not in ingress["metadata"] and "ingressClassName" not in ingress["spec"]
