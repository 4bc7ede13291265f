// One container of a bot, and where it keeps its state dir.
import { join } from 'node:path';
import { CONTAINER_STATE_DIR } from './image';
import type { Machine } from './machine';

export interface ContainerOptions {
  name: string;
  /** A bind mount of `/srv/NAME`, the volume `NAME-state`, or no mount. By default the first. */
  state?: 'bind' | 'volume' | 'none';
  /** By default `unless-stopped`. */
  restart?: 'no' | 'always' | 'unless-stopped' | 'on-failure';
  /** More options for `docker create`, such as labels. */
  args?: string[];
}

export class Container {
  readonly name: string;
  #root = '';
  #logFile = '';
  #earlierLog = '';

  private constructor(
    private readonly machine: Machine,
    private readonly image: string,
    private readonly options: ContainerOptions,
    /** What is mounted as its state dir, if anything: the name for `--volume`, and the folder on the machine. */
    private readonly store?: { source: string; folder: string },
  ) {
    this.name = options.name;
  }

  /** It is not started, so that its files can be put in place first. */
  static async create(machine: Machine, image: string, options: ContainerOptions): Promise<Container> {
    const { name, state = 'bind' } = options;
    const source = state === 'bind' ? `/srv/${name}` : `${name}-state`;
    const folder = await {
      bind: () => machine.mustRun(`mkdir -p ${source} && echo ${source}`),
      volume: () =>
        machine.mustRun(
          `docker volume inspect --format '{{.Mountpoint}}' "$(docker volume create ${source})"`,
        ),
      none: () => '',
    }[state]();
    const container = new Container(
      machine,
      image,
      options,
      folder ? { source, folder: folder.trim() } : undefined,
    );
    await container.#create();
    return container;
  }

  /** Where the machine has one of the container's files, whether or not it runs. */
  pathOnMachine(path: string): string {
    return this.store && path.startsWith(CONTAINER_STATE_DIR)
      ? this.store.folder + path.slice(CONTAINER_STATE_DIR.length)
      : join(this.#root, path);
  }

  /** All that it has printed, from run to run. Read from the engine's file, since it is polled. */
  get log(): string {
    const lines = this.machine.readFile(this.#logFile);
    return this.#earlierLog + lines.replace(/^\S+ \w+ (?:P (.*)\n|F )/gm, '$1');
  }

  async docker(verb: 'start' | 'stop', ...options: string[]): Promise<void> {
    await this.machine.mustRun(['docker', verb, ...options, this.name]);
  }

  /** Leaves a new one of the same name, which is not started. */
  async replace(): Promise<void> {
    await this.docker('stop');
    [this.#earlierLog, this.#logFile] = [this.log, ''];
    await this.machine.mustRun(['docker', 'rm', this.name]);
    await this.#create();
  }

  async #create(): Promise<void> {
    const { name, restart = 'unless-stopped', args = [] } = this.options;
    const volume = this.store ? [`--volume=${this.store.source}:${CONTAINER_STATE_DIR}`] : [];
    await this.machine.mustRun([
      'docker',
      ...['create', '--pull=never', '--network=host', `--name=${name}`, `--restart=${restart}`],
      // Docker's default. Podman's would be to kill it at once, as `docker restart` still does without `-t`.
      '--stop-timeout=10',
      ...[...volume, ...args, this.image],
    ]);
    // With the vfs driver this is a plain folder, which stays as long as the container.
    const paths = await this.machine.mustRun(
      `podman mount ${name} && podman inspect --format '{{.HostConfig.LogConfig.Path}}' ${name} && podman unmount ${name}`,
    );
    [this.#root = '', this.#logFile = ''] = paths.split('\n');
  }
}
