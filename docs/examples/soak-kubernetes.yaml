# An indexed Job with a pod for each of ten shards. Use an image of your own that has Menace and
# your world in it. When it is done, judge the shards from anywhere that mounts the volume:
#   menace soak --merge /results/shard-* --out /results/all
apiVersion: batch/v1
kind: Job
metadata:
  name: menace-soak
spec:
  completionMode: Indexed
  completions: 10
  parallelism: 10
  template:
    spec:
      restartPolicy: Never
      # Lets an image that does not run as root write to the volume.
      securityContext: {fsGroup: 1000}
      containers:
        - name: soak
          image: my-game-ai:latest
          command: [sh, -c]
          # A failed check is status 1. The merge reports it, so the pod need not be tried again.
          args:
            - |
              shard=$(expr "$JOB_COMPLETION_INDEX" + 1)
              menace soak /ai --seeds 1..1000 --bot bot --jobs 2 \
                --shard "$shard/10" --out "/results/shard-$shard" || test $? -eq 1
          resources:
            requests: {cpu: "2", memory: 1Gi}
          volumeMounts:
            - {name: results, mountPath: /results}
      volumes:
        # The pods may be on several nodes, so the claim's access mode must be ReadWriteMany.
        - name: results
          persistentVolumeClaim: {claimName: soak-results}
