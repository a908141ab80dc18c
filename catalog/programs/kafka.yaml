# Kafka. Controllers vote, and brokers hold the copies.
source: apache/kafka, KafkaConfig, the coordinators' settings and the operations guide
programs:
  - name: kafka
    title: Kafka
    images: [kafka, kafka-native, cp-kafka, cp-server]
    votes:
      any:
        - setting: &roles [$KAFKA_CFG_PROCESS_ROLES, $KAFKA_PROCESS_ROLES, process.roles]
          holds: controller
        - setting: &voters [$KAFKA_CFG_CONTROLLER_QUORUM_VOTERS, $KAFKA_CONTROLLER_QUORUM_VOTERS, controller.quorum.voters]
          namesOwnPods: true
    neverVotes: &has-zookeeper
      setting: [$KAFKA_CFG_ZOOKEEPER_CONNECT, $KAFKA_ZOOKEEPER_CONNECT, zookeeper.connect]
    removal: move any partitions off, and run kafka-metadata-quorum.sh remove-controller
    draining: move its data off
    sameCluster:
      - $KAFKA_CFG_ZOOKEEPER_CONNECT
      - $KAFKA_ZOOKEEPER_CONNECT
      - zookeeper.connect
      - $KAFKA_CFG_CONTROLLER_QUORUM_VOTERS
      - $KAFKA_CONTROLLER_QUORUM_VOTERS
      - controller.quorum.voters
      - controller.quorum.bootstrap.servers
    repeats:
      - form: voters
        setting: *voters
        when: {setting: *roles, holds: controller}
        ifMore: {breaks: the others refuse to start}
        ifFewer: the missing ones count as failed
        fixed: {fragile: a static KRaft quorum cannot be resized}
    holdsData:
      any: [{setting: *roles, holds: broker}, *has-zookeeper]
    needs:
      - setting: &offset-copies
          - $KAFKA_CFG_OFFSETS_TOPIC_REPLICATION_FACTOR
          - $KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR
          - offsets.topic.replication.factor
        fragile: no consumer group can start
      # These images have no configuration but what the manifest gives, so Kafka's own default holds.
      - setting: *offset-copies
        default: 3
        when:
          any:
            - &confluent {image: [cp-kafka, cp-server]}
            # Given any setting as a variable, Apache's entry point no longer uses the sample file, which says 1.
            - all:
                - image: [apache/kafka, apache/kafka-native]
                - not: {path: command}
                - setting: [$KAFKA_PROCESS_ROLES, $KAFKA_ZOOKEEPER_CONNECT, process.roles, zookeeper.connect]
        fragile: no consumer group can start
      # A file of the user's own takes the place of Bitnami's sample. Its chart's script could still add the key.
      - count: 3
        when: {image: [bitnami/kafka, bitnamilegacy/kafka], setting: [process.roles, zookeeper.connect]}
        unless: {setting: *offset-copies}
        guess: true
        fragile: no consumer group can start under the default offsets.topic.replication.factor
      - setting: [$KAFKA_CFG_MIN_INSYNC_REPLICAS, $KAFKA_MIN_INSYNC_REPLICAS, min.insync.replicas]
        cappedBy:
          - &default-copies [$KAFKA_CFG_DEFAULT_REPLICATION_FACTOR, $KAFKA_DEFAULT_REPLICATION_FACTOR, default.replication.factor]
          - *offset-copies
        # From Kafka 3.7, which is Confluent's 7.7, a topic never needs more copies in sync than it has.
        uncapped: &never-caps
          any:
            - all: [*confluent, {before: 7.7.0}]
            - all: [{not: *confluent}, {before: 3.7.0}]
        breaks: writes with acks=all fail
      - setting: *default-copies
        fragile: topics cannot be created
      - setting: &transaction-copies
          - $KAFKA_CFG_TRANSACTION_STATE_LOG_REPLICATION_FACTOR
          - $KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR
          - transaction.state.log.replication.factor
        fragile: transactions cannot start
      - setting: [$KAFKA_CFG_TRANSACTION_STATE_LOG_MIN_ISR, $KAFKA_TRANSACTION_STATE_LOG_MIN_ISR, transaction.state.log.min.isr]
        cappedBy: [*transaction-copies]
        uncapped: *never-caps
        fragile: transactions cannot commit
    # Each topic has a factor of its own, and few have more than 3.
    copies:
      setting: *default-copies
      default: 3
      when: {any: [{setting: *roles, holds: broker}, *has-zookeeper]}
      guess: true
      breaks: some partitions can lose every copy
examples:
  - name: no broker can restart where every copy must be in sync
    object:
      kind: StatefulSet
      replicas: 3
      container:
        image: apache/kafka:3.9.0
        env: {KAFKA_PROCESS_ROLES: broker, KAFKA_DEFAULT_REPLICATION_FACTOR: 3, KAFKA_MIN_INSYNC_REPLICAS: 3}
    warned: [members-too-few]
    mended: {container: {env: {KAFKA_MIN_INSYNC_REPLICAS: 2}}}
  - name: one broker cannot hold three copies of the offsets topic
    object: {kind: StatefulSet, replicas: 1, container: {image: confluentinc/cp-kafka:7.6.0, env: {KAFKA_PROCESS_ROLES: broker}}}
    warned: [members-too-few]
    mended: {container: {env: {KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1}}}
  - name: one controller is no majority of five
    object: {kind: StatefulSet, replicas: 1, container: {image: apache/kafka:3.9.0, env: {KAFKA_PROCESS_ROLES: controller}}}
    was: {replicas: 5}
    denied: [scale-down-unacknowledged]
    mended: {replicas: 3}
