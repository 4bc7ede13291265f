import { useEffect, useState, type ComponentType } from 'react';

/**
 * A component whose code is fetched when first shown, which keeps it out of the launch.
 * Unlike `React.lazy`, it shows the moment that it arrives, and a failed fetch does not take the window down.
 */
export function lazyComponent<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;
  return function Lazy(props: Props) {
    const [Loaded, setLoaded] = useState(() => loaded);
    useEffect(() => {
      load().then((component) => {
        loaded = component;
        setLoaded(() => component);
      }, console.error);
    }, []);
    return Loaded && <Loaded {...props} />;
  };
}
