import { Component, type ReactNode } from 'react';
import { ErrorMessage } from './ErrorMessage.tsx';

/** Keeps an error in rendering from blanking the page. The scenario survives, because it is stored outside React. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { fault: String(error) };
  }

  override render() {
    const { fault } = this.state;
    if (fault === undefined) return this.props.children;
    return (
      <ErrorMessage
        floating
        remedies={[{ label: 'Try again', act: () => this.setState({ fault: undefined }) }]}
      >
        This view could not be drawn: {fault}
      </ErrorMessage>
    );
  }
}
