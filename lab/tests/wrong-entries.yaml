# Two false entries, which the lab must find out.
programs:
  # It says nothing of the vote, so losing the quorum passes.
  - {name: etcd, images: [etcd]}
  # It denies a decrease that Galera survives.
  - {name: galera, images: [mariadb], votes: true}
