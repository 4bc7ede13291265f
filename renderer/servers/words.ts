import { Container, Server, SquareTerminal, UserRound, type LucideIcon } from 'lucide-react';
import { text } from '../../app/common/text';
import type { Machine, Text } from '../../app/manager/api';

export const SERVER_WORDS = {
  add: text('Add a server', '添加服务器'),
  forget: text('Forget…', '移除服务器…'),
  installOnAll: text('Install on all', '全部安装'),
  lastSeen: text('Last seen ', '上次连接：'),
};

export const KINDS: Record<Machine['kind'], [LucideIcon, Text]> = {
  ssh: [Server, text('Server', '服务器')],
  account: [UserRound, text('Account', '账户')],
  wsl: [SquareTerminal, text('WSL distro', 'WSL 发行版')],
  docker: [Container, text('Docker container', 'Docker 容器')],
};

export const STATES: Record<Machine['state'], Text> = {
  connecting: text('Connecting…', '正在连接…'),
  online: text('Connected', '已连接'),
  offline: text('Not connected', '未连接'),
};
