# Reports by default; `--tags install` or `--tags rollback` changes the hosts. See docs/servers.md.
- name: Install, one host at a time, and stop at the first failure
  hosts: &hosts "{{ feishu_patch_hosts | default('all') }}"
  tags: [never, install]
  gather_facts: false
  serial: 1
  any_errors_fatal: true
  vars: &vars
    program: "{{ feishu_patch_command | default(['feishu-patch']) }}"
    scope: "{{ ['--state-dir', feishu_patch_state_dir] if feishu_patch_state_dir is defined else [] }}"
    restart: "{{ ['--restart'] if feishu_patch_restart | default(true) | bool else [] }}"
    write_flags: "{{ ['--all', '--json'] + scope + (['--dry-run'] if ansible_check_mode else restart) }}"
    reply: "{{ run.stdout | default('{}', true) | from_json }}"
    results: "{{ reply.results | default([]) | selectattr('after', 'defined') }}"
  environment: &environment '{{ feishu_patch_environment | default({}) }}'
  tasks:
    - name: Install
      ansible.builtin.command:
        argv: "{{ program + ['install'] + write_flags }}"
      <<: &write
        register: run
        # The CLI has a dry run of its own.
        check_mode: false
        changed_when: >-
          reply.changed | default(false) or results | map(attribute='before') | list != results | map(attribute='after') | list
        failed_when: false
    - &explain
      name: Say why it failed
      ansible.builtin.fail:
        msg: '{{ reply.error | default(run.stderr | default(none) or run.msg) }}'
      when: run.rc != 0

- name: Roll back every host that can be
  hosts: *hosts
  tags: [never, rollback]
  gather_facts: false
  vars: *vars
  environment: *environment
  tasks:
    - name: Roll back
      ansible.builtin.command:
        argv: "{{ program + ['rollback'] + write_flags }}"
      <<: *write
      throttle: 1
    - *explain

- name: Report
  hosts: *hosts
  tags: [always]
  gather_facts: false
  vars: *vars
  environment: *environment
  tasks:
    - name: Read the status
      ansible.builtin.command:
        argv: "{{ program + ['status', '--json'] + scope }}"
      register: run
      check_mode: false
      changed_when: false
      failed_when: false
    - *explain
    - name: Show each copy in use
      ansible.builtin.debug:
        msg: >-
          {% for copy in reply.installs if copy.active != false -%}
          {{ copy.profile }}: {{ copy.version }} {{ copy.status }}{{ ' (an update removed the patch)' if copy.lost else '' }},
          gateway {{ copy.gateway }}{{ '' if loop.last else '; ' }}
          {%- else %}no Feishu plugin in use{% endfor %}
