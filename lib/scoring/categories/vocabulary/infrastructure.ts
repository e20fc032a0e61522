import type { Keywords } from './keywords'

export const INFRASTRUCTURE: Keywords = {
  decisive: `
    devops, kubernetes, k8s, kubectl, helm, docker, terraform, pulumi, ansible, openshift, aws,
    amazon web services, azure, gcp, google cloud, alibaba cloud, cloudflare, vercel, netlify, heroku,
    digitalocean, hetzner, linode, proxmox, vmware, serverless, virtual machine, vps,
    cloud infrastructure, infrastructure as code, platform engineering, internal developer,
    internal development, ci/cd, cicd, jenkins, circleci, argocd, argo cd, opentelemetry, prometheus,
    grafana, datadog, new relic, dynatrace, splunk, sentry, pagerduty, incident management,
    error tracking, uptime monitoring, performance monitoring, web vitals, log analysis,
    object storage, ipfs, dns, whois, rdap, domain registration, domain availability, domain name,
    traceroute, subnet, cdn, load balancer, nginx, ssh, web hosting, iot, mqtt, home assistant,
    smart home, home automation, raspberry pi, arduino, esp32, localstack, openstack, ceph, minio,
    s3 bucket, cloudwatch, graylog, zabbix, nagios, opsgenie, buildkite, teamcity, gitops, servicenow,
    itsm, network monitoring, network device, network diagnostics, pcap, wireshark, cisco,
    infrastructure monitoring, application monitoring, status page, outage, log management, deploy app,
    deploy website, deploy application, gpu compute, ssl certificate, robotics,
    infrastructure management, network management, service monitoring, message queue, cloud resource,
    cloud provider, cloud cost, finops, cloud deployment, server management, system monitoring,
    domain search, register domain, domain lookup, network configuration, network analysis,
    network interface, bgp, asn, port scan, residential proxy, pin file, coolify, truenas, pfsense,
    philips hue, zigbee, modbus, apache pulsar
  `,
  suggestive: `
    infrastructure, deployment, hosting, container, cluster, bucket, s3, ec2, cloud storage, logs,
    monitoring, telemetry, apm, rum, uptime, gpu, linux, ip address, ipv4, ipv6, ip lookup, firebase,
    sre, rabbitmq, vpn, tracing, observability
  `,
  faint: `
    cloud, deploy, storage, incident, compute, alert, metric, trace, domain, ip, anomaly, device,
    latency, monitor, backup, cid
  `,
}
