import { Component, type ReactNode } from 'react';

/** Keeps a fault in drawing from blanking the page. The scenario lives outside React, and survives. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { fault?: string }> {
  override state: { fault?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { fault: String(error) };
  }

  override render() {
    const { fault } = this.state;
    if (fault === undefined) return this.props.children;
    return (
      <div className="error">
        <p role="alert">This view could not be drawn: {fault}</p>
        <button onClick={() => this.setState({ fault: undefined })}>Try again</button>
      </div>
    );
  }
}
