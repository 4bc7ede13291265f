import { expect, it } from 'vitest';
import { value } from '../../../e2e/support/manager';
import { mockGateway } from '../../../e2e/support/mock-gateway';

it('does not restart a bot at every run for a patch that never reports in', async () => {
  const { manager, commands, gateway, target } = await mockGateway();
  commands['gateway.restart.request'] = gateway.restart;
  const { install } = await value(manager.install(await target()));
  for (let run = 0; run < 2; run++)
    expect(await manager.repair({ id: install.id, restart: true, unattended: true })).toMatchObject({
      problem: { code: 'not-loaded' },
    });
  expect(gateway.asked.filter((asked) => asked === 'gateway.restart.request')).toHaveLength(1);
});
