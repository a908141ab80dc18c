"""One MinIO pool, with a drive in each pod."""

import io

from minio import Minio, S3Error
from urllib3 import PoolManager

from lab.manifests import Container, Release, release
from lab.moves import Apply, Move
from lab.pod import Pod
from lab.program import Edit, Program

USER, PASSWORD, BUCKET = "lab", "not-a-secret", "lab"


def pool(first: int, end: int) -> str:
    return f"http://minio-{{{first}...{end - 1}}}.minio:9000/data"


class MinIo(Program):
    name = entry = "minio"
    packages = ["conda:minio-server"]
    version = ["minio", "--version"]

    def chart(self, members: int, factor: dict[str, int]) -> Release:
        return self.serving(members, "/data" if members == 1 else pool(0, members))

    def edits(self) -> dict[str, Edit]:
        def add_pool(start: int, end: int) -> list[Move]:
            return [Apply(self.serving(2 * start, pool(0, start), pool(start, 2 * start)))] if end > start else []

        return {"add another pool to grow": add_pool}

    def serving(self, members: int, *pools: str) -> Release:
        env = {
            "MINIO_ROOT_USER": USER,
            "MINIO_ROOT_PASSWORD": PASSWORD,
            "MINIO_BROWSER": "off",
            "MINIO_UPDATE": "off",
            # It would refuse drives that are on the root disk, and take every loopback address for its own.
            "MINIO_CI_CD": "on",
            "KUBERNETES_SERVICE_HOST": "127.0.0.1",
            "_MINIO_SERVER_LOCAL": "$(POD_NAME).minio:9000",
        }
        command = ["minio", "server", "--address=$(POD_IP):9000", *pools]
        return release(self.name, members, Container("minio", "minio/minio", command, 9000, env))

    def form(self, pods: list[Pod]) -> None:
        assert all(self.client(pod).list_buckets() is not None for pod in pods)
        if not self.client(pods[0]).bucket_exists(BUCKET):
            self.client(pods[0]).make_bucket(BUCKET)

    def write(self, pod: Pod, key: str) -> None:
        self.client(pod).put_object(BUCKET, key, io.BytesIO(b"x"), 1)

    def holds(self, pod: Pod, key: str) -> bool:
        try:
            return self.client(pod).get_object(BUCKET, key).data == b"x"
        except S3Error as error:
            if error.code in ("NoSuchKey", "NoSuchBucket"):
                return False
            raise

    def client(self, pod: Pod) -> Minio:
        http = PoolManager(timeout=5, retries=False)
        return Minio(f"{pod.host}:9000", USER, PASSWORD, secure=False, region="us-east-1", http_client=http)
