import { Button, Field, Input } from '@fluentui/react-components';
import { type ReactElement, useState } from 'react';
import { messageOf } from '../../../core/errors';
import { isUrl } from '../../../core/evidence/host-address';
import type { StoredSite } from '../../../engine/api';
import { Banner } from '../../common/banner';
import { Modal } from '../../common/modal';
import { useApp } from '../../state/app-state';
import { addSite } from '../../state/sites';

const labels = {
  account: 'Account',
  customer: 'Customer ID',
  pvs: 'PVS server',
  addresses: 'More addresses',
  skip: 'Leave out',
};
type Name = keyof typeof labels;

function SiteDialog({ site, onClose }: { site: StoredSite | undefined; onClose(): void }): ReactElement {
  const infos = useApp((state) => state.catalogue.siteParameters);
  const [address, setAddress] = useState(site?.address ?? '');
  const [parameters, setParameters] = useState(site?.parameters ?? {});
  const [fault, setFault] = useState('');

  async function onConfirm(): Promise<void> {
    const own = isUrl(address) ? parameters : { ...parameters, account: '', customer: '' };
    try {
      if (await addSite({ address: address.trim(), parameters: own })) onClose();
    } catch (error) {
      setFault(messageOf(error));
    }
  }
  const field = (name: Name): ReactElement => (
    <Field label={labels[name]} hint={infos.find((one) => one.name === name)?.description}>
      <Input
        value={parameters[name] ?? ''}
        onChange={(_, { value }) => setParameters({ ...parameters, [name]: value })}
      />
    </Field>
  );
  return (
    <Modal
      title={site ? 'Change the site' : 'Add a site'}
      confirm={{ label: site ? 'Save' : 'Add', disabled: address.trim() === '', onConfirm }}
      onCancel={onClose}
    >
      {fault && <Banner intent="error">{fault}</Banner>}
      <Field
        label="Controller"
        hint="Its full name, or https:// and its name for the REST API. For DaaS, https://api.cloud.com."
      >
        <Input
          value={address}
          disabled={site !== undefined}
          placeholder="ddc01.corp.example"
          onChange={(_, { value }) => setAddress(value)}
        />
      </Field>
      {isUrl(address) && (
        <>
          {field('account')}
          {field('customer')}
        </>
      )}
      <details open={site !== undefined}>
        <summary>What the morning check visits</summary>
        <div className="stack">
          {field('pvs')}
          {field('addresses')}
          {field('skip')}
        </div>
      </details>
      <p className="muted small">Jumpbench only reads the site. The role Read Only Administrator is enough.</p>
    </Modal>
  );
}

/** Adds a site, or changes this one. */
export function SiteButton({ site, isPrimary }: { site?: StoredSite; isPrimary?: boolean }): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button appearance={isPrimary ? 'primary' : 'secondary'} onClick={() => setIsOpen(true)}>
        {site ? 'Change…' : 'Add a site…'}
      </Button>
      {isOpen && <SiteDialog site={site} onClose={() => setIsOpen(false)} />}
    </>
  );
}
